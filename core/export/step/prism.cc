#include "core/export/step/prism.h"

#include <cmath>

#include "core/export/step/writer.h"
#include "core/geometry/arcs.h"
#include "core/geometry/moments.h"
#include "core/geometry/touching.h"

namespace mechc {
namespace {

using step::EdgeUse;
using step::kX;
using step::kZ;
using step::Ref;

// WithoutSlivers cannot remove every short edge. One that is still shorter than this is refused.
constexpr double kShortestWrittenEdgeMm = kShortestCadEdgeMm / 4;

// This is half of what callers are promised for the volume, since a reader adds error of its own.
constexpr double kMostAreaError = 5e-7;

// No side takes more of the file than this, and nor does all the rest.
constexpr size_t kBytesForSide = 1600;
constexpr size_t kBytesForRest = 16384;

std::vector<Loop> LoopsForCad(const Shape& shape, double area) {
  std::vector<Loop> loops;
  double enclosed = 0;
  shape.ForEachLoop([&](const Loop& exact) {
    Loop& loop = loops.emplace_back(WithoutSlivers(exact, kShortestCadEdgeMm));
    RequireNoSlivers(loop, kShortestWrittenEdgeMm);
    for (Edge& edge : loop) edge = ThroughItsEnds(edge);
    if (const std::optional<Point> place = WhereTouchesItself(loop))
      throw TooIntricate("touches itself once its edges too short for CAD are left out", place);
    enclosed += MomentsOf(loop, loop.front().from).area;
  });
  if (!(std::abs(enclosed / area - 1) <= kMostAreaError))
    throw TooIntricate("has another area once its edges too short for CAD are left out");
  return loops;
}

step::Xyz AtHeight(Point point, double z = 0) { return {point.x, point.y, z}; }

class PrismWriter {
 public:
  PrismWriter(step::Writer& writer, double length) : writer_(writer), heights_{0, length} {}

  // Adds a wall on each edge of the loop, and the loop's bounds on the two ends.
  void AddWalls(const Loop& loop) {
    const std::vector<Corner> corners =
        Mapped(loop, [&](const Edge& edge) { return AddCorner(edge.from); });
    Ends<std::vector<EdgeUse>> rims;
    for (size_t i = 0; i < loop.size(); ++i) {
      const Corner& from = corners[i];
      const Corner& to = corners[(i + 1) % loop.size()];
      const Side side = loop[i].IsArc() ? AddRoundSide(loop[i]) : AddFlatSide(loop[i], from);
      const bool is_counter_clockwise = loop[i].sweep >= 0;
      for (const size_t end : {kBottom, kTop}) {
        rims[end].push_back({writer_.Edge(from.vertices[end], to.vertices[end], side.curves[end],
                                          is_counter_clockwise),
                             true});
      }
      const Ref bound = writer_.Bound(std::array<EdgeUse, 4>{{rims[kBottom].back(),
                                                              {to.upright, true},
                                                              {rims[kTop].back().edge, false},
                                                              {from.upright, false}}});
      faces_.push_back(writer_.Face(side.surface, {&bound, 1}, is_counter_clockwise));
    }
    for (const size_t end : {kBottom, kTop})
      end_bounds_[end].push_back(writer_.Bound(rims[end], end == kTop));
  }

  // Adds the two ends, and returns the shell of all the faces.
  Ref Close() {
    for (const size_t end : {kBottom, kTop}) {
      const Ref plane =
          writer_.Plane(writer_.Placement(writer_.Point({0, 0, heights_[end]}), kZ, kX));
      faces_.push_back(writer_.Face(plane, end_bounds_[end], end == kTop));
    }
    return writer_.Shell(faces_);
  }

 private:
  static constexpr size_t kBottom = 0;
  static constexpr size_t kTop = 1;
  template <typename Item>
  using Ends = std::array<Item, 2>;

  struct Corner {
    Ends<Ref> points;
    Ends<Ref> vertices;
    Ref upright;  // The edge from the bottom to the top.
  };

  struct Side {
    Ends<Ref> curves;
    Ref surface;
  };

  Corner AddCorner(Point place) {
    Corner corner;
    for (const size_t end : {kBottom, kTop}) {
      corner.points[end] = writer_.Point(AtHeight(place, heights_[end]));
      corner.vertices[end] = writer_.Vertex(corner.points[end]);
    }
    corner.upright = writer_.Edge(corner.vertices[kBottom], corner.vertices[kTop],
                                  writer_.Line(corner.points[kBottom], kZ));
    return corner;
  }

  Side AddFlatSide(const Edge& line, const Corner& from) {
    const Point along = Unit(line.to - line.from);
    return {{writer_.Line(from.points[kBottom], AtHeight(along)),
             writer_.Line(from.points[kTop], AtHeight(along))},
            writer_.Plane(writer_.Placement(from.points[kBottom], AtHeight(-Left(along)), kZ))};
  }

  // Angles start opposite the arc's middle, so that the wall is far from its cylinder's seam.
  Side AddRoundSide(const Edge& arc) {
    const Point behind = Left(Unit(arc.to - arc.from)) * std::copysign(1.0, arc.sweep);
    const auto frame = [&](size_t end) {
      return writer_.Placement(writer_.Point(AtHeight(arc.centre, heights_[end])), kZ,
                               AtHeight(behind));
    };
    const Ends<Ref> frames{frame(kBottom), frame(kTop)};
    return {{writer_.Circle(frames[kBottom], arc.radius), writer_.Circle(frames[kTop], arc.radius)},
            writer_.Cylinder(frames[kBottom], arc.radius)};
  }

  step::Writer& writer_;
  Ends<double> heights_;
  Ends<std::vector<Ref>> end_bounds_;
  std::vector<Ref> faces_;
};

}  // namespace

std::string WriteStep(const Shape& shape, double area, double length, std::string_view name) {
  const std::vector<Loop> loops = LoopsForCad(shape, area);
  size_t bytes = kBytesForRest;
  for (const Loop& loop : loops) bytes += loop.size() * kBytesForSide;
  step::Writer writer(name);
  writer.Reserve(bytes);
  PrismWriter prism(writer, length);
  for (const Loop& loop : loops) prism.AddWalls(loop);
  const Ref solid = writer.Solid(name, prism.Close());
  return std::move(writer).Finish({name, {solid}}, step::kLeastUncertaintyMm);
}

}  // namespace mechc
