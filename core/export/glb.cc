#include "core/export/glb.h"

#include <algorithm>
#include <array>
#include <bit>

#include <nlohmann/json.hpp>

#include "core/export/mark.h"

namespace mechc {
namespace {

using Json = nlohmann::ordered_json;
using Float3 = std::array<float, 3>;

static_assert(std::endian::native == std::endian::little, "glTF's numbers are little-endian");

// These are glTF's own numbers for them.
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;
constexpr int kArrayBuffer = 34962;
constexpr int kElementArrayBuffer = 34963;

template <typename Item>
std::string BytesOf(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

std::string Word(size_t number) { return BytesOf(std::vector{static_cast<uint32_t>(number)}); }

std::string Chunk(std::string_view type, std::string data, char padding) {
  data.resize((data.size() + 3) / 4 * 4, padding);
  return Word(data.size()).append(type).append(data);
}

std::vector<Float3> WithYUp(std::span<const float> xyz, double scale) {
  const auto scaled = [&](size_t i, double sign) {
    return static_cast<float>(xyz[i] * sign * scale + 0.0);
  };
  std::vector<Float3> turned;
  for (size_t i = 0; i < xyz.size(); i += 3)
    turned.push_back({scaled(i, 1), scaled(i + 2, 1), scaled(i + 1, -1)});
  return turned;
}

class GlbWriter {
 public:
  explicit GlbWriter(const GlbScene& scene)
      : scene_(scene), positions_(WithYUp(scene.positions, 1e-3)) {}

  std::string File() && {
    Json& scene = json_["scenes"][0] = {{"name", scene_.name}};
    for (const GlbScene::Node& node : scene_.nodes) {
      Json mesh{{"name", node.name}};
      for (const GlbScene::Primitive& primitive : node.primitives) {
        if (3 * primitive.end > indices_.size()) mesh["primitives"].push_back(Add(primitive));
      }
      scene["nodes"].push_back(json_["nodes"].size());
      json_["nodes"].push_back({{"name", node.name}, {"mesh", json_["meshes"].size()}});
      json_["meshes"].push_back(std::move(mesh));
    }
    AddView(BytesOf(indices_), kElementArrayBuffer);
    AddView(BytesOf(positions_), kArrayBuffer);
    if (!scene_.normals.empty()) AddView(BytesOf(WithYUp(scene_.normals, 1)), kArrayBuffer);
    json_["buffers"][0] = {{"byteLength", buffer_.size()}};
    const std::string chunks =
        Chunk("JSON", json_.dump(), ' ') + Chunk({"BIN\0", 4}, std::move(buffer_), '\0');
    constexpr size_t kHeaderBytes = 12;
    return "glTF" + Word(2) + Word(kHeaderBytes + chunks.size()) + chunks;
  }

 private:
  enum View { kIndices, kPositions, kNormals };

  Json Add(const GlbScene::Primitive& primitive) {
    const auto corners = scene_.corners.first(3 * primitive.end).subspan(indices_.size());
    const auto [first, last] = std::ranges::minmax(corners);
    const size_t count = last - first + 1;
    Json entry{{"indices", Accessor(kIndices, indices_.size(), corners.size())},
               {"material", 0},
               {"extras", {{"name", primitive.name}}}};
    for (const uint32_t corner : corners) indices_.push_back(corner - first);
    entry["attributes"]["POSITION"] = Accessor(kPositions, first, count);
    for (size_t axis = 0; axis < 3; ++axis) {
      const auto [least, most] =
          std::ranges::minmax(std::span(positions_).subspan(first, count), {},
                              [axis](const Float3& at) { return at[axis]; });
      json_["accessors"].back()["min"].push_back(least[axis]);
      json_["accessors"].back()["max"].push_back(most[axis]);
    }
    if (!scene_.normals.empty()) entry["attributes"]["NORMAL"] = Accessor(kNormals, first, count);
    return entry;
  }

  size_t Accessor(View view, size_t first, size_t count) {
    const bool is_index = view == kIndices;
    json_["accessors"].push_back(
        {{"bufferView", static_cast<int>(view)},
         {"byteOffset", first * (is_index ? sizeof(uint32_t) : sizeof(Float3))},
         {"componentType", is_index ? kUnsignedInt : kFloat},
         {"count", count},
         {"type", is_index ? "SCALAR" : "VEC3"}});
    return json_["accessors"].size() - 1;
  }

  void AddView(const std::string& bytes, int target) {
    Json view{{"buffer", 0},
              {"byteOffset", buffer_.size()},
              {"byteLength", bytes.size()},
              {"target", target}};
    if (target == kArrayBuffer) view["byteStride"] = sizeof(Float3);
    json_["bufferViews"].push_back(std::move(view));
    buffer_ += bytes;
  }

  const GlbScene& scene_;
  std::vector<Float3> positions_;
  std::vector<uint32_t> indices_;
  std::string buffer_;
  // With no material, a viewer would show a dark metal.
  Json json_{
      {"asset", {{"generator", "mechc"}, {"extras", {{"mark", kBlankMark}}}, {"version", "2.0"}}},
      {"materials",
       {{{"pbrMetallicRoughness",
          {{"baseColorFactor", {0.6, 0.65, 0.7, 1.0}}, {"metallicFactor", 0.0}}}}}},
      {"scene", 0},
      {"scenes", Json::array()},
      {"nodes", Json::array()},
      {"meshes", Json::array()},
      {"accessors", Json::array()}};
};

}  // namespace

std::string WriteGlb(const GlbScene& scene) { return GlbWriter(scene).File(); }

}  // namespace mechc
