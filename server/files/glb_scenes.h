// Arranges the meshes of members and parts as glTF scenes.
#pragma once

#include <string>

#include "core/export/mesh.h"
#include "mechc/v1/mesh.pb.h"
#include "mechc/v1/part_report.pb.h"

namespace mechc::server {

// A member is one node with one primitive.
std::string GlbOf(const Mesh& mesh, const std::string& name);

// A part has a node for each body, with a primitive for each face.
std::string GlbOf(const v1::DisplayMesh& mesh, const v1::PartReport& report,
                  const std::string& name);

}  // namespace mechc::server
