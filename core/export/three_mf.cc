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
class UuidMaker {
 public:
  explicit UuidMaker(const Mesh& mesh) {
    const uuid_t nothing{};
    uuid_generate_sha1(space_, nothing, reinterpret_cast<const char*>(mesh.vertices.data()),
                       mesh.vertices.size() * sizeof(Mesh::Vertex));
  }

  std::string operator()(std::string_view role, size_t place) const {
    const std::string name = fmt::format("{} {}", role, place);
    uuid_t uuid;
    uuid_generate_sha1(uuid, space_, name.data(), name.size());
    std::array<char, UUID_STR_LEN> text{};
    uuid_unparse_lower(uuid, text.data());
    return text.data();
  }

 private:
  uuid_t space_{};
};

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

Mesh::Vertex OntoTheBed(const Mesh& mesh) {
  Mesh::Vertex move{};
  for (size_t axis = 0; axis < 3; ++axis) {
    const auto along = [axis](const Mesh::Vertex& vertex) { return vertex[axis]; };
    move[axis] = 0 - std::floor(along(std::ranges::min(mesh.vertices, {}, along)));
  }
  return move;
}

std::string Package(const Mesh& mesh, std::span<const Mesh::Object> objects,
                    std::span<const BuildItem> items) {
  const Owned model = Make(lib3mf_createmodel);
  Check(lib3mf_model_setunit(model.get(), MODELUNIT_MILLIMETER));
  const UuidMaker uuid(mesh);
  std::vector<Owned> written;
  for (size_t i = 0, start = 0; i < objects.size(); start = objects[i++].end) {
    const Owned& object = written.emplace_back(Make(lib3mf_model_addmeshobject, model.get()));
    Check(lib3mf_object_setnameutf8(object.get(), objects[i].name.c_str()));
    SetGeometry(mesh, std::span(mesh.triangles).subspan(start, objects[i].end - start), object);
    Check(lib3mf_object_setuuidutf8(object.get(), uuid("object", i).c_str()));
  }
  for (size_t i = 0; i < items.size(); ++i) {
    MODELTRANSFORM placement{};
    for (size_t axis = 0; axis < 3; ++axis) {
      placement.m_fFields[axis][axis] = 1;
      placement.m_fFields[axis][3] = items[i].move[axis];
    }
    const Owned item =
        Make(lib3mf_model_addbuilditem, model.get(), written[items[i].object].get(), &placement);
    Check(lib3mf_builditem_setuuidutf8(item.get(), uuid("item", i).c_str()));
  }
  Check(lib3mf_model_setbuilduuidutf8(model.get(), uuid("build", 0).c_str()));

  const Owned writer = Make(lib3mf_model_querywriter, model.get(), "3mf");
  ULONG64 size = 0;
  Check(lib3mf_writer_getstreamsize(writer.get(), &size));
  std::string file(size, '\0');
  Check(lib3mf_writer_writetobuffer(writer.get(), reinterpret_cast<BYTE*>(file.data()), size));
  return file;
}

}  // namespace

std::string Write3mf(const Mesh& mesh, const std::string& name) {
  const std::vector objects =
      mesh.objects.empty() ? std::vector{Mesh::Object{name, mesh.triangles.size()}} : mesh.objects;
  std::vector<BuildItem> items(objects.size(), {0, OntoTheBed(mesh)});
  for (size_t i = 0; i < items.size(); ++i) items[i].object = i;
  return Package(mesh, objects, items);
}

std::string Write3mf(const Mesh& mesh, std::span<const BuildItem> items) {
  return Package(mesh, mesh.objects, items);
}

}  // namespace mechc
