#include "worker/blend/corners.h"

#include <algorithm>

#include <BRepAlgoAPI_Cut.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepBuilderAPI_MakePolygon.hxx>
#include <BRepPrimAPI_MakeSphere.hxx>
#include <GC_MakeSegment.hxx>
#include <gp_Mat.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/skins.h"

namespace mechc::worker {
namespace {

TopoDS_Shape Polyhedron(const std::vector<std::vector<gp_Pnt>>& facets) {
  return SewnSolid(Mapped(facets, [](const std::vector<gp_Pnt>& corners) -> TopoDS_Shape {
    BRepBuilderAPI_MakePolygon outline;
    for (const gp_Pnt& corner : corners) outline.Add(corner);
    outline.Close();
    return BRepBuilderAPI_MakeFace(outline.Wire(), /*OnlyPlane=*/true);
  }));
}

// Returns how far from the corner a point of each arm's spandrel must ride for the two to meet.
std::array<double, 2> Crossing(const Arm& one, const gp_Pnt& own, const Arm& other,
                               const gp_Pnt& theirs) {
  constexpr int kMostSteps = 50;
  const auto velocity = [](const Arm& arm, const gp_Pnt& point) {
    return arm.blade->rail.Velocity(point) * (arm.end.is_last ? -1 : 1);
  };
  std::array<double, 2> distances{};
  for (int step = 0; step < kMostSteps; ++step) {
    const std::array points{one.At(own, distances[0]), other.At(theirs, distances[1])};
    const gp_Vec gap(points[0], points[1]);
    if (gap.Magnitude() < kSameMm / 1000) break;
    const std::array ways{velocity(one, points[0]), velocity(other, points[1])};
    const gp_Vec normal = ways[0].Crossed(ways[1]);
    for (const int i : {0, 1})
      distances[i] += gap.Crossed(ways[1 - i]).Dot(normal) / normal.SquareMagnitude();
  }
  if (!(one.At(own, distances[0]).Distance(other.At(theirs, distances[1])) < kSameMm))
    throw Unsound("its blends do not meet at a corner");
  return distances;
}

// A face at a corner, with the arms on either side of it.
struct Sector {
  std::array<const Arm*, 2> arms;
  std::array<int, 2> sides;
};

// Returns the faces in their order round the corner. Each one's second arm is the next one's first.
std::vector<Sector> SectorsOf(std::span<const Arm> arms) {
  std::vector<Sector> sectors;
  const Arm* arm = arms.data();
  for (int side = 0; sectors.size() < arms.size(); side = 1 - sectors.back().sides[1]) {
    const auto next = std::ranges::find_if(arms, [&](const Arm& other) {
      const auto shared = SharedSides(*arm, other);
      return &other != arm && shared && (*shared)[0] == side;
    });
    if (next == arms.end()) throw Unsound("its blends do not surround a corner");
    sectors.push_back({{arm, &*next}, SharedSides(*arm, *next).value()});
    arm = &*next;
  }
  return sectors;
}

// Returns the spandrel's outline, with the side that is not shared moved out by the margin.
Chain Widened(const Blade& blade, int shared, double margin) {
  const Spandrel& tip = blade.tip;
  if (margin == 0) return tip.Outline();
  const gp_Vec out = blade.rail.wedge().sides[shared].way * -margin;
  const gp_Pnt& near = tip.feet[shared];
  const gp_Pnt& far = tip.feet[1 - shared];
  return {LinkThrough(near, tip.middles[2], far), GC_MakeSegment(far, far.Translated(out)),
          GC_MakeSegment(far.Translated(out), tip.apex.Translated(out)),
          GC_MakeSegment(tip.apex.Translated(out), near)};
}

}  // namespace

gp_Pnt Arm::At(const gp_Pnt& point, double distance) const {
  const double place = blade->PlaceOf(end) + (end.is_last ? -distance : distance);
  return point.Transformed(blade->rail.To(place));
}

gp_Dir Arm::Across(int side) const {
  return gp_Dir(blade->rail.wedge().sides[side].way)
      .Transformed(blade->rail.To(blade->PlaceOf(end)));
}

// A face lies to the left of one arm and to the right of the other, as seen from the corner.
std::optional<std::array<int, 2>> SharedSides(const Arm& one, const Arm& other) {
  for (const int own : {0, 1}) {
    const int theirs = one.end.is_last == other.end.is_last ? 1 - own : own;
    if (one.blade->crease.Side(own).IsSame(other.blade->crease.Side(theirs)) ||
        (one.end.normals[own].IsEqual(other.end.normals[theirs], kSameMm) &&
         !one.end.way.IsParallel(other.end.way, kSameMm))) {
      return std::array{own, theirs};
    }
  }
  return std::nullopt;
}

// The gap is what both blades would cover if they ran on. In a notch that is sharper than a right
// angle, part of it lies behind each blade's other side.
TopoDS_Shape Mitre(const Arm& one, const Arm& other, std::array<int, 2> shared) {
  const double turn = M_PI - one.end.way.Angle(other.end.way);
  const double setback = std::max(one.blade->tip.MostSetback(), other.blade->tip.MostSetback());
  const double margin = turn > M_PI_2 + kSameMm ? setback : 0;
  const auto continued = [&](const Arm& arm, int side) {
    const Blade& blade = *arm.blade;
    const double length = std::min(setback * (2 * std::tan(turn / 2) + 1), blade.rail.Gap());
    const double from = arm.end.is_last ? blade.rail.length() : -length;
    return blade.rail.Swept(Widened(blade, side, margin), from, from + length);
  };
  return Common({continued(one, shared[0])}, {continued(other, shared[1])});
}

// The tool is a block less the ball. The block has a corner at the ball's centre, and reaches a
// little way through each face, so that it still holds the body's corner if they are curved.
TopoDS_Shape BallCorner(std::span<const Arm> arms, double radius) {
  const std::vector<Sector> sectors = SectorsOf(arms);
  const gp_Pnt vertex = arms.front().At(arms.front().blade->tip.apex);
  std::vector<gp_Pnt> centres;
  std::vector<gp_XYZ> spokes;  // These are unit vectors from the centre to each face.
  std::vector<gp_Pnt> covered{vertex};
  for (const auto& [pair, sides] : sectors) {
    const Arm& arm = *pair[0];
    const Spandrel& tip = arm.blade->tip;
    const double distance = Crossing(arm, tip.centre, *pair[1], pair[1]->blade->tip.centre)[0];
    arm.blade->Overrun(arm.end, -distance);
    centres.push_back(arm.At(tip.centre, distance));
    if (!centres.back().IsEqual(centres.front(), kSameMm)) throw Unsound("no ball fits a corner");
    spokes.push_back((arm.At(tip.feet[sides[0]], distance).XYZ() - centres.back().XYZ()) / radius);
    covered.push_back(arm.At(tip.apex, distance));
  }
  const gp_XYZ centre = centres.front().XYZ();
  double bulge = 0;
  for (const gp_Pnt& point : covered) {
    for (const gp_XYZ& spoke : spokes)
      bulge = std::max(bulge, (point.XYZ() - centre).Dot(spoke) - radius);
  }
  const double height = radius + 2 * bulge + std::min(radius, 1.0) / 50;
  const gp_XYZ peak =
      gp_XYZ(1, 1, 1).Multiplied(gp_Mat(spokes[0], spokes[1], spokes[2]).Transposed().Inverted());
  const auto ridge = [&](size_t i) {
    const gp_XYZ& one = spokes[i % spokes.size()];
    const gp_XYZ& other = spokes[(i + 1) % spokes.size()];
    return centre + (one + other) * (height / (1 + one.Dot(other)));
  };
  std::vector<std::vector<gp_Pnt>> facets;
  for (size_t i = 0; i < spokes.size(); ++i) {
    const gp_XYZ next = centre + spokes[(i + 1) % spokes.size()] * height;
    facets.push_back({centre, centre + spokes[i] * height, ridge(i), next});
    facets.push_back({next, ridge(i), centre + peak * height, ridge(i + 1)});
  }
  // The ball's poles and seam are turned away from the corner.
  const gp_Ax2 axes(centre, peak.Crossed(spokes[0]), peak.Reversed());
  return BRepAlgoAPI_Cut(Polyhedron(facets), BRepPrimAPI_MakeSphere(axes, radius).Shape());
}

// The tool is a pyramid on the triangle. Beyond the triangle its plane runs through what the blades
// remove, so the base is made larger, to suit bevels that are curved.
TopoDS_Shape FlatCorner(std::span<const Arm> arms) {
  constexpr double kGrowth = 1.25;
  std::vector<gp_Pnt> base;
  gp_XYZ middle;
  for (const auto& [pair, sides] : SectorsOf(arms)) {
    const gp_Pnt& foot = pair[0]->blade->tip.feet[sides[0]];
    const double distance =
        Crossing(*pair[0], foot, *pair[1], pair[1]->blade->tip.feet[sides[1]])[0];
    middle += base.emplace_back(pair[0]->At(foot, distance)).XYZ() / 3;
  }
  gp_Pnt top = arms.front().At(arms.front().blade->tip.apex);
  top.Scale(middle, kGrowth);
  for (gp_Pnt& corner : base) corner.Scale(middle, kGrowth);
  return Polyhedron(
      {base, {base[0], base[1], top}, {base[1], base[2], top}, {base[2], base[0], top}});
}

}  // namespace mechc::worker
