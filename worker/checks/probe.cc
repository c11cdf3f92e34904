#include "worker/checks/probe.h"

#include <algorithm>
#include <array>
#include <memory>
#include <random>

#include <BRepTools.hxx>
#include <BRep_Builder.hxx>
#include <IntCurvesFace_Intersector.hxx>
#include <TopoDS_Wire.hxx>
#include <gp_Lin.hxx>

#include "worker/kernel/extent.h"

namespace mechc::worker {
namespace {

constexpr int kLines = 48;
constexpr int kLinesPerFace = 3;
constexpr double kSlackMm = 2e-3;

// The kernel tests a point against every wire of a face. So a face with many holes is replaced by
// its outline and its holes, each filled. A line through a hole then crosses twice, which cancels.
std::vector<TopoDS_Face> SplitByWires(const TopoDS_Face& face) {
  constexpr int kMostWires = 8;
  if (face.NbChildren() <= kMostWires) return {face};
  const TopoDS_Wire outline = BRepTools::OuterWire(face);
  std::vector<TopoDS_Face> filled;
  for (const TopoDS_Shape& wire : PartsOf(face, TopAbs_WIRE)) {
    filled.push_back(TopoDS::Face(face.EmptyCopied()));
    BRep_Builder().Add(filled.back(), wire.IsSame(outline) ? wire : wire.Reversed());
  }
  return filled;
}

// This class finds where lines pass through the boundary of some solids.
class Boundary {
 public:
  explicit Boundary(const TopoDS_Shape& solids) {
    for (const TopoDS_Face& whole : FacesOf(solids)) {
      for (const TopoDS_Face& face : SplitByWires(whole)) {
        faces_.push_back({face, LooseBounds(face), nullptr});
        bounds.Add(faces_.back().bounds);
      }
    }
  }

  // The crossings are sorted. The line is inside from the first to the second, and so on.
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

class Probe {
 public:
  Probe(BOPAlgo_Operation operation, const TopoDS_Shape& object, const Shapes& tools,
        const TopoDS_Shape& result)
      : operation_(operation) {
    for (const TopoDS_Shape& tool : tools) boundaries_.emplace_back(kTool, tool);
    boundaries_.emplace_back(kObject, object);
    boundaries_.emplace_back(kResult, result);
  }

  // Returns whether the result is right along a random line. The line passes through a point that
  // is in both boxes on each axis where they overlap.
  bool AgreesIn(const Bnd_Box& one, const Bnd_Box& other) {
    gp_Pnt point;
    for (int axis = 1; axis <= 3; ++axis) {
      const double low = std::max(one.CornerMin().Coord(axis), other.CornerMin().Coord(axis));
      const double high = std::min(one.CornerMax().Coord(axis), other.CornerMax().Coord(axis));
      point.SetCoord(axis, std::lerp(low, high, Share()));
    }
    const std::optional<gp_Pnt> suspect = FaultAlong(LineThrough(point));
    if (!suspect) return true;
    // A line that grazes a face may be misread, but a true fault shows from other directions too.
    int confirmations = 0;
    for (int i = 0; i < 3; ++i) confirmations += FaultAlong(LineThrough(*suspect)) ? 1 : 0;
    return confirmations < 2;
  }

 private:
  double Share() { return std::uniform_real_distribution<double>()(random_); }

  gp_Lin LineThrough(const gp_Pnt& point) {
    return {point, gp_Dir{Share() - 0.5, Share() - 0.5, Share() - 0.5}};
  }

  // Returns a point where the result is wrong. It ignores a line that never leaves an input.
  std::optional<gp_Pnt> FaultAlong(const gp_Lin& line) {
    std::vector<std::tuple<double, Role, int>> events;
    for (auto& [role, boundary] : boundaries_) {
      const std::vector<double> crossings = boundary.Crossings(line);
      if (crossings.size() % 2 == 1)
        return role == kResult ? std::optional(line.Location()) : std::nullopt;
      for (size_t i = 0; i < crossings.size(); ++i)
        events.emplace_back(crossings[i], role, i % 2 == 0 ? 1 : -1);
    }
    std::ranges::sort(events);
    std::array<int, 3> depth{};
    double last = 0;
    for (const auto& [place, role, change] : events) {
      const bool in_object = depth[kObject] > 0;
      const bool in_tool = depth[kTool] > 0;
      const bool is_wanted = operation_ == BOPAlgo_FUSE
                                 ? in_object || in_tool
                                 : in_object && in_tool == (operation_ == BOPAlgo_COMMON);
      if (is_wanted != (depth[kResult] > 0) && place - last > kSlackMm)
        return line.Location().Translated(gp_Vec(line.Direction()) * ((last + place) / 2));
      depth[role] += change;
      last = place;
    }
    return std::nullopt;
  }

  BOPAlgo_Operation operation_;
  std::vector<std::pair<Role, Boundary>> boundaries_;
  std::mt19937 random_;  // Its seed is fixed, so a request always gets the same answer.
};

}  // namespace

bool AgreesAlongLines(BOPAlgo_Operation operation, const TopoDS_Shape& object, const Shapes& tools,
                      const TopoDS_Shape& result, int thoroughness) {
  Probe probe(operation, object, tools, result);
  const Bnd_Box object_bounds = LooseBounds(object);
  std::vector<Bnd_Box> tool_bounds(tools.size());
  std::ranges::transform(tools, tool_bounds.begin(), LooseBounds);
  for (int i = 0; i < kLines * thoroughness; ++i) {
    // Most lines go where a tool meets the object, and the rest anywhere through one of the two.
    const Bnd_Box& tool = tool_bounds[(i + i / 6) % tools.size()];
    if (!probe.AgreesIn(i % 6 == 0 ? object_bounds : tool, i % 6 == 1 ? tool : object_bounds))
      return false;
  }
  for (const TopoDS_Face& face : FacesOf(Together(tools))) {
    Bnd_Box bounds = LooseBounds(face);
    if (bounds.IsOut(object_bounds)) continue;
    bounds.Enlarge(10 * kSlackMm);  // This puts points on both sides of a flat face.
    for (int i = 0; i < kLinesPerFace * thoroughness; ++i) {
      if (!probe.AgreesIn(bounds, object_bounds)) return false;
    }
  }
  return true;
}

}  // namespace mechc::worker
