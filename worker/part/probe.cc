#include "worker/part/probe.h"

#include <algorithm>
#include <memory>
#include <random>

#include <IntCurvesFace_Intersector.hxx>
#include <gp_Lin.hxx>

#include "worker/part/extent.h"

namespace mechc::worker {
namespace {

constexpr int kLines = 48;
// A line that grazes a face may be told wrong.
constexpr int kMostStrays = 1;
constexpr double kSlackMm = 2e-3;

// Where lines pass through the skin of some solids.
class Skin {
 public:
  explicit Skin(const TopoDS_Shape& solids) {
    for (const TopoDS_Face& face : FacesOf(solids)) {
      faces_.push_back({face, LooseBounds(face), nullptr});
      bounds.Add(faces_.back().bounds);
    }
  }

  // In order. The line is inside from the first to the second, and so on.
  std::vector<double> Crossings(const gp_Lin& line) {
    std::vector<double> crossings;
    if (bounds.IsOut(line)) return crossings;
    for (auto& [face, box, intersector] : faces_) {
      if (box.IsOut(line)) continue;
      if (!intersector)
        intersector = std::make_unique<IntCurvesFace_Intersector>(face, Precision::Confusion());
      intersector->Perform(line, -Precision::Infinite(), Precision::Infinite());
      for (int i = 1; intersector->IsDone() && i <= intersector->NbPnt(); ++i) {
        crossings.push_back(intersector->WParameter(i));
      }
    }
    std::ranges::sort(crossings);
    return crossings;
  }

  Bnd_Box bounds;

 private:
  struct Face {
    TopoDS_Face face;
    Bnd_Box bounds;
    std::unique_ptr<IntCurvesFace_Intersector> intersector;
  };

  std::vector<Face> faces_;
};

enum Role { kObject, kTool, kResult };

// A line that enters an input and never leaves says nothing, and so agrees.
bool Agrees(BOPAlgo_Operation operation, std::vector<std::pair<Role, Skin>>& skins,
            const gp_Lin& line) {
  std::vector<std::tuple<double, Role, int>> events;
  for (auto& [role, skin] : skins) {
    const std::vector<double> crossings = skin.Crossings(line);
    if (crossings.size() % 2 == 1) return role != kResult;
    for (size_t i = 0; i < crossings.size(); ++i)
      events.emplace_back(crossings[i], role, i % 2 == 0 ? 1 : -1);
  }
  std::ranges::sort(events);
  std::array<int, 3> depth{};
  double last = 0;
  for (const auto& [place, role, change] : events) {
    const bool in_object = depth[kObject] > 0;
    const bool in_tool = depth[kTool] > 0;
    const bool is_wanted = operation == BOPAlgo_FUSE
                               ? in_object || in_tool
                               : in_object && in_tool == (operation == BOPAlgo_COMMON);
    if (is_wanted != (depth[kResult] > 0) && place - last > kSlackMm) return false;
    depth[role] += change;
    last = place;
  }
  return true;
}

// Through a point that is in both boxes on each axis where they overlap.
gp_Lin LineThrough(const Bnd_Box& one, const Bnd_Box& other, std::mt19937& random) {
  std::uniform_real_distribution<double> share;
  gp_XYZ point;
  gp_XYZ way;
  for (int axis = 1; axis <= 3; ++axis) {
    const double low = std::max(one.CornerMin().Coord(axis), other.CornerMin().Coord(axis));
    const double high = std::min(one.CornerMax().Coord(axis), other.CornerMax().Coord(axis));
    point.SetCoord(axis, std::lerp(low, high, share(random)));
    way.SetCoord(axis, share(random) - 0.5);
  }
  return {point, way};
}

}  // namespace

bool AgreesAlongLines(BOPAlgo_Operation operation, const TopoDS_Shape& object, const Shapes& tools,
                      const TopoDS_Shape& result) {
  std::vector<std::pair<Role, Skin>> skins;
  for (const TopoDS_Shape& tool : tools) skins.emplace_back(kTool, tool);
  const Bnd_Box object_bounds = skins.emplace_back(kObject, object).second.bounds;
  skins.emplace_back(kResult, result);

  std::mt19937 random;  // The same lines each time, for the same answer.
  int strays = 0;
  for (int i = 0; i < kLines && strays <= kMostStrays; ++i) {
    // Most go where a tool meets the object, and the rest anywhere through one or the other.
    const Bnd_Box& tool_bounds = skins[random() % tools.size()].second.bounds;
    const gp_Lin line = LineThrough(i % 6 == 0 ? object_bounds : tool_bounds,
                                    i % 6 == 1 ? tool_bounds : object_bounds, random);
    if (!Agrees(operation, skins, line)) ++strays;
  }
  return strays <= kMostStrays;
}

}  // namespace mechc::worker
