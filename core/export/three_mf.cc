#include "core/export/three_mf.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <ranges>
#include <span>
#include <stdexcept>

#include <Model/COM/NMR_DLLInterfaces.h>
#include <fmt/format.h>
#include <uuid/uuid.h>

namespace mechc {
namespace {

using namespace NMR;

void Check(LIB3MFRESULT result) {
  if (result != LIB3MF_OK) throw std::runtime_error(fmt::format("lib3mf failed: {:#x}", result));
}

using Owned = std::unique_ptr<PLib3MFBase, decltype(&lib3mf_release)>;

// Calls one of lib3mf's functions that hand back a new object through their last argument.
Owned Make(auto function, auto... arguments) {
  PLib3MFBase* made = nullptr;
  Check(function(arguments..., &made));
  return {made, lib3mf_release};
}

// lib3mf's own UUIDs are random. These are hashes of the vertices, so a file is reproducible.
std::string Uuid(const Mesh& mesh, unsigned char role, size_t place = 0) {
  const uuid_t space{role, static_cast<unsigned char>(place),
                     static_cast<unsigned char>(place >> 8)};
  uuid_t uuid;
  uuid_generate_sha1(uuid, space, reinterpret_cast<const char*>(mesh.vertices.data()),
                     mesh.vertices.size() * sizeof(Mesh::Vertex));
  std::array<char, UUID_STR_LEN> text{};
  uuid_unparse_lower(uuid, text.data());
  return text.data();
}

void SetGeometry(const Mesh& mesh, std::span<const Triangle> run, const Owned& object) {
  const auto [first, last] = std::ranges::minmax(run | std::views::join);
  std::vector<MODELMESHVERTEX> vertices;
  std::vector<MODELMESHTRIANGLE> triangles;
  vertices.reserve(last + 1 - first);
  triangles.reserve(run.size());
  for (const auto& [x, y, z] : std::span(mesh.vertices).subspan(first, last + 1 - first))
    vertices.push_back({{x, y, z}});
  for (const auto& [a, b, c] : run) triangles.push_back({{a - first, b - first, c - first}});
  Check(lib3mf_meshobject_setgeometry(object.get(), vertices.data(),
                                      static_cast<DWORD>(vertices.size()), triangles.data(),
                                      static_cast<DWORD>(triangles.size())));
}

// The move is a whole number of millimetres, because lib3mf writes a transform to six digits.
MODELTRANSFORM OntoTheBed(const Mesh& mesh) {
  MODELTRANSFORM transform{};
  for (size_t axis = 0; axis < 3; ++axis) {
    const auto along = [axis](const Mesh::Vertex& vertex) { return vertex[axis]; };
    transform.m_fFields[axis][axis] = 1;
    transform.m_fFields[axis][3] =
        0 - std::floor(along(std::ranges::min(mesh.vertices, {}, along)));
  }
  return transform;
}

}  // namespace

std::string Write3mf(const Mesh& mesh, const std::string& name) {
  const Owned model = Make(lib3mf_createmodel);
  Check(lib3mf_model_setunit(model.get(), MODELUNIT_MILLIMETER));
  MODELTRANSFORM placement = OntoTheBed(mesh);
  const std::vector objects =
      mesh.objects.empty() ? std::vector{Mesh::Object{name, mesh.triangles.size()}} : mesh.objects;
  for (size_t i = 0, start = 0; i < objects.size(); start = objects[i++].end) {
    const Owned object = Make(lib3mf_model_addmeshobject, model.get());
    Check(lib3mf_object_setnameutf8(object.get(), objects[i].name.c_str()));
    SetGeometry(mesh, std::span(mesh.triangles).subspan(start, objects[i].end - start), object);
    const Owned item = Make(lib3mf_model_addbuilditem, model.get(), object.get(), &placement);
    Check(lib3mf_object_setuuidutf8(object.get(), Uuid(mesh, 1, i).c_str()));
    Check(lib3mf_builditem_setuuidutf8(item.get(), Uuid(mesh, 2, i).c_str()));
  }
  Check(lib3mf_model_setbuilduuidutf8(model.get(), Uuid(mesh, 3).c_str()));

  const Owned writer = Make(lib3mf_model_querywriter, model.get(), "3mf");
  ULONG64 size = 0;
  Check(lib3mf_writer_getstreamsize(writer.get(), &size));
  std::string file(size, '\0');
  Check(lib3mf_writer_writetobuffer(writer.get(), reinterpret_cast<BYTE*>(file.data()), size));
  return file;
}

}  // namespace mechc
