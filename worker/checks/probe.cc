#include "worker/checks/probe.h"

#include <algorithm>
#include <array>
#include <memory>
#include <random>

#include "core/geometry/mapped.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/face_rays.h"

namespace mechc::worker {
namespace {

constexpr int kLines = 48;
constexpr int kLinesPerFace = 3;
constexpr double kSlackMm = 2e-3;

// The boundaries of some solids. A face that several of them share is looked at once.
class Boundaries {
 public:
  // A line passes through the boundary of the solids at this place in the list.
  struct Crossing {
    auto operator<=>(const Crossing&) const = default;

    size_t owner;
    double along;
  };

  explicit Boundaries(const Shapes& solids) : bounds_(solids.size()) {
    for (size_t owner = 0; owner < solids.size(); ++owner) {
      for (const TopoDS_Face& face : FacesOf(solids[owner])) {
        const size_t place = shapes_.Add(face) - 1;
        if (place == faces_.size()) faces_.push_back({LooseBounds(face)});
        faces_[place].owners.push_back(owner);
        bounds_[owner].Add(faces_[place].bounds);
      }
    }
    tree_.emplace(Mapped(faces_, &Face::bounds));
  }

  const Bnd_Box& BoundsOf(size_t owner) const { return bounds_[owner]; }
  const Bnd_Box& BoundsOf(const TopoDS_Face& face) const {
    return faces_[shapes_.FindIndex(face) - 1].bounds;
  }

  // These are sorted. The line is inside an owner from its first to its second, and so on.
  std::vector<Crossing> Crossings(const gp_Lin& line) {
    std::vector<Crossing> crossings;
    for (const size_t place : tree_.value().Along(line)) {
      Face& face = faces_[place];
      if (!face.rays)
        face.rays = std::make_unique<FaceRays>(TopoDS::Face(shapes_(static_cast<int>(place) + 1)));
      for (const double along : face.rays->Crossings(line)) {
        for (const size_t owner : face.owners) crossings.push_back({owner, along});
      }
    }
    std::ranges::sort(crossings, std::less());
    return crossings;
  }

 private:
  struct Face {
    Bnd_Box bounds;
    std::vector<size_t> owners{};
    std::unique_ptr<FaceRays> rays{};
  };

  TopTools_IndexedMapOfShape shapes_;
  std::vector<Face> faces_;
  std::vector<Bnd_Box> bounds_;
  std::optional<BoxTree> tree_;
};

enum Role { kTool, kObject, kResult };

class Probe {
 public:
  // The boundaries are those of the tools, of the object and of the result, in that order.
  Probe(BOPAlgo_Operation operation, Boundaries& boundaries, size_t tool_count)
      : operation_(operation), boundaries_(boundaries), tool_count_(tool_count) {}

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
    const std::vector<Boundaries::Crossing> crossings = boundaries_.Crossings(line);
    for (size_t i = 0; i < crossings.size(); i += 2) {
      const size_t owner = crossings[i].owner;
      const Role role = owner < tool_count_ ? kTool : owner == tool_count_ ? kObject : kResult;
      if (i + 1 == crossings.size() || crossings[i + 1].owner != owner)
        return role == kResult ? std::optional(line.Location()) : std::nullopt;
      events.emplace_back(crossings[i].along, role, 1);
      events.emplace_back(crossings[i + 1].along, role, -1);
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
  Boundaries& boundaries_;
  size_t tool_count_;
  std::mt19937 random_;  // Its seed is fixed, so a request always gets the same answer.
};

}  // namespace

bool AgreesAlongLines(BOPAlgo_Operation operation, const TopoDS_Shape& object, const Shapes& tools,
                      const TopoDS_Shape& result, int thoroughness) {
  Shapes solids = tools;
  Append({object, result}, solids);
  Boundaries boundaries(solids);
  Probe probe(operation, boundaries, tools.size());
  const Bnd_Box& object_bounds = boundaries.BoundsOf(tools.size());
  for (int i = 0; i < kLines * thoroughness; ++i) {
    // Most lines go where a tool meets the object, and the rest anywhere through one of the two.
    const Bnd_Box& tool = boundaries.BoundsOf((i + i / 6) % tools.size());
    if (!probe.AgreesIn(i % 6 == 0 ? object_bounds : tool, i % 6 == 1 ? tool : object_bounds))
      return false;
  }
  for (const TopoDS_Face& face : FacesOf(Together(tools))) {
    Bnd_Box bounds = boundaries.BoundsOf(face);
    if (bounds.IsOut(object_bounds)) continue;
    bounds.Enlarge(10 * kSlackMm);  // This puts points on both sides of a flat face.
    for (int i = 0; i < kLinesPerFace * thoroughness; ++i) {
      if (!probe.AgreesIn(bounds, object_bounds)) return false;
    }
  }
  return true;
}

}  // namespace mechc::worker
