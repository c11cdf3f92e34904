#pragma once

#include <string>

#include "core/export/mesh.h"

namespace mechc {

// The bytes of a binary STL file.
std::string WriteStl(const Mesh& mesh);

}  // namespace mechc
