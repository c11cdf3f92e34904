#include "worker/shapes/spine.h"

#include <algorithm>

#include <GeomAdaptor_Curve.hxx>
#include <fmt/format.h>
#include <gp_Circ.hxx>

#include "core/rejection/limits.h"
#include "worker/io/notices.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/transforms.h"
#include "worker/sketch/contours.h"

namespace mechc::worker {
namespace {

// A profile must stay this far from the axis of a bend.
constexpr double kBendClearanceMm = part::kLeastSizeMm;

// Carries the profile along the path, one leg after another.
class Rider {
 public:
  Rider(const gp_Pnt& point, const gp_Dir& way, const TopoDS_Shape& profile)
      : profile_(profile), start_(StartOfPath(point, way)), place_(start_) {}

  gp_Pnt At() const { return gp::Origin().Transformed(place_); }
  gp_Dir Way() const { return gp::DZ().Transformed(place_); }

  // Returns how far the profile reaches from the path, in a direction that is square to the path.
  double ReachToward(const gp_Dir& side) const {
    return Span(profile_, gp_Ax1(gp::Origin(), side.Transformed(place_.Inverted()))).second;
  }

  // The leg comes from the direction `before`, and turns sharply to `after` at its end. Returns
  // false if the mitres would cross within the profile.
  bool GoStraight(double length, const gp_Dir& before, const gp_Dir& after) {
    const gp_Dir way = Way();
    const StraightLeg leg{{At(), before.XYZ() + way.XYZ()},
                          {At().Translated(gp_Vec(way) * length), way.XYZ() + after.XYZ()}};
    // For each mm that a point lies along this vector, its own leg is shorter by that vector's
    // length.
    const gp_XYZ wedge = leg.end.Direction().XYZ() / leg.end.Direction().Dot(way) -
                         leg.start.Direction().XYZ() / leg.start.Direction().Dot(way);
    const bool fits = wedge.Modulus() < kSameMm ||
                      ReachToward(wedge) * wedge.Modulus() < length - kBendClearanceMm;
    legs_.push_back({place_, leg});
    place_.PreMultiply(Shift(way.XYZ() * length));
    if (!way.IsEqual(after, Precision::Angular()))
      place_.PreMultiply(Rotation({At(), way.Crossed(after)}, way.Angle(after)));
    return fits;
  }

  void Bend(const gp_Ax1& axis, double radians) {
    legs_.push_back({place_, BentLeg{axis, radians}});
    place_.PreMultiply(Rotation(axis, radians));
  }

  void Follow(const Motion& motion) {
    legs_.push_back({place_, motion});
    place_.PreMultiply(motion(1));
  }

  Spine Finish(bool is_ring, const std::string& path) && {
    if (is_ring && !gp::DX().Transformed(place_).IsEqual(gp::DX().Transformed(start_), kSameMm)) {
      throw Rejected(path, Reason::kCrossesItself,
                     "ends where it starts, but the profile arrives there turned; keep a closed "
                     "path in one plane, or leave a gap");
    }
    return {std::move(legs_), place_, is_ring};
  }

 private:
  const TopoDS_Shape& profile_;
  gp_Trsf start_, place_;
  std::vector<Leg> legs_;
};

[[noreturn]] void RejectMitres(const std::string& path, const gp_Pnt& end) {
  throw Rejected(
      path, Reason::kCrossesItself,
      fmt::format("has a leg, ending at {}, that is too short for the profile to turn its "
                  "corners; lengthen it, or make the profile smaller",
                  InWords(end)));
}

// A point in line between its neighbours is no corner.
std::vector<gp_Pnt> CornersOf(const part::Sweep::Polyline& line) {
  std::vector<gp_Pnt> corners;
  for (const part::Vector& each : line.points) {
    const gp_Pnt point(ToXyz(each));
    if (corners.size() > 1 && gp_Dir(gp_Vec(corners.end()[-2], corners.back()))
                                  .IsEqual(gp_Vec(corners.back(), point), part::kParallelAngle)) {
      corners.pop_back();
    }
    corners.push_back(point);
  }
  return corners;
}

gp_Dir WayAt(const Link& link, double parameter) { return link->DN(parameter, 1); }

// The profile turns about the normal of the path's plane, as the path's tangent does.
Motion MotionAlong(const Link& link, const gp_Dir& normal) {
  return [=](double share) {
    const auto axes = [&](double parameter) {
      return gp_Ax3(link->Value(parameter), WayAt(link, parameter), normal);
    };
    gp_Trsf move;
    move.SetDisplacement(axes(link->FirstParameter()),
                         axes(std::lerp(link->FirstParameter(), link->LastParameter(), share)));
    return move;
  };
}

void CheckBends(const Link& link, const gp_Dir& normal, const Rider& rider,
                const std::string& path) {
  constexpr int kSamples = 100;
  const gp_Dir left = normal.Crossed(rider.Way());
  const std::array reach{rider.ReachToward(-left), rider.ReachToward(left)};
  for (int i = 0; i <= kSamples; ++i) {
    gp_Pnt point;
    gp_Vec way;
    gp_Vec bend;
    link->D2(std::lerp(link->FirstParameter(), link->LastParameter(), 1.0 * i / kSamples), point,
             way, bend);
    const double curvature = way.Crossed(bend).Dot(normal) / std::pow(way.Magnitude(), 3);
    const double least = reach.at(curvature > 0 ? 1 : 0) + kBendClearanceMm;
    if (least * std::abs(curvature) <= 1 + kToleranceMm) continue;
    const std::string subject = fmt::format("the radius of {} at {}", path, InWords(point));
    throw Rejected(PastLimit({.scope = Scope::kIntent,
                              .name = path,
                              .unit = "mm",
                              .value = std::round(1e4 / std::abs(curvature)) / 1e4,
                              .subject = subject},
                             Reason::kRadiusDoesNotFit, {Bound::kMin, least},
                             "for the profile to pass round the bend"));
  }
}

}  // namespace

gp_Trsf StartOfPath(const gp_Pnt& point, const gp_Dir& way) {
  const gp_Dir up = way.IsParallel(gp::DZ(), part::kParallelAngle) ? gp::DY() : gp::DZ();
  gp_Trsf place;
  place.SetDisplacement(gp::XOY(), gp_Ax3(point, way, up.Crossed(way)));
  return place;
}

Spine SpineOf(const part::Sweep::Polyline& line, const TopoDS_Shape& profile, const Site& site) {
  const std::vector<gp_Pnt> corners = CornersOf(line);
  const size_t count = corners.size() - 1;
  const bool is_ring = corners.front().IsEqual(corners.back(), kSameMm);
  std::vector<gp_Vec> legs;
  legs.reserve(count);
  for (size_t i = 0; i < count; ++i) legs.emplace_back(corners[i], corners[i + 1]);
  const auto before = [&](size_t i) { return legs[i > 0 ? i - 1 : is_ring ? count - 1 : 0]; };
  const auto after = [&](size_t i) { return legs[i + 1 < count ? i + 1 : is_ring ? 0 : i]; };
  // A bend takes this much of each of its legs, for each mm of its radius.
  const auto bite = [](const gp_Vec& in, const gp_Vec& on) { return std::tan(in.Angle(on) / 2); };

  const double radius = line.bend_radius.value;
  const auto reject_radius = [&](Limit limit, std::string_view purpose) {
    const std::string path = site.Path("bend_radius");
    throw Rejected(
        PastLimit({Scope::kIntent, path, "mm", radius}, Reason::kRadiusDoesNotFit, limit, purpose));
  };
  double most = Precision::Infinite();
  for (size_t i = 0; i < count; ++i)
    most =
        std::min(most, legs[i].Magnitude() / (bite(before(i), legs[i]) + bite(legs[i], after(i))));
  if (radius > most + kSameMm)
    reject_radius({Bound::kMax, most}, "to fit the legs between the points");

  const gp_Dir first = legs.front();
  Rider rider(corners.front().Translated(gp_Vec(first) * (radius * bite(before(0), first))), first,
              profile);
  double least = 0;
  for (size_t i = 0; i < count; ++i) {
    const gp_Dir way = legs[i];
    const double length =
        legs[i].Magnitude() - radius * (bite(before(i), way) + bite(way, after(i)));
    if (radius == 0 && !rider.GoStraight(length, before(i), after(i)))
      RejectMitres(site.Path("points"), corners[i + 1]);
    if (radius > 0 && length > 2 * kSameMm) rider.GoStraight(length, way, way);
    if (radius == 0 || way.IsEqual(after(i), part::kParallelAngle)) continue;
    const gp_Dir axis = way.Crossed(after(i));
    const gp_Dir inward = axis.Crossed(way);
    least = std::max(least, rider.ReachToward(inward) + kBendClearanceMm);
    rider.Bend({rider.At().Translated(gp_Vec(inward) * radius), axis}, way.Angle(after(i)));
  }
  if (radius < least - kSameMm)
    reject_radius({Bound::kMin, least},
                  "for the profile to pass round the bends, or else 0 to mitre them");
  return std::move(rider).Finish(is_ring, site.Path("points"));
}

Spine SpineOf(const part::Sweep::AlongSketch& along, const TopoDS_Shape& profile,
              const Site& site) {
  const part::Sketch& sketch = site.sketch(along.sketch);
  const gp_Trsf plane = PlacementOf(AxesOf(sketch.plane));
  const gp_Dir normal = gp::DZ().Transformed(plane);
  const Chain links = InSmoothPieces(ChainOf(sketch.contours.front()));
  for (const Link& link : links) link->Transform(plane);
  const bool is_ring = links.front()->StartPoint().IsEqual(links.back()->EndPoint(), kSameMm);
  const auto way_out = [&](size_t i) { return WayAt(links[i], links[i]->FirstParameter()); };
  const auto way_in = [&](size_t i) { return WayAt(links[i], links[i]->LastParameter()); };
  const auto is_line = [&](size_t i) {
    return GeomAdaptor_Curve(links[i]).GetType() == GeomAbs_Line;
  };

  const std::string path = site.Path("path");
  Rider rider(links.front()->StartPoint(), way_out(0), profile);
  for (size_t i = 0; i < links.size(); ++i) {
    const Link& link = links[i];
    const size_t previous = (i + links.size() - 1) % links.size();
    const size_t next = (i + 1) % links.size();
    const gp_Dir before = i > 0 || is_ring ? way_in(previous) : way_out(i);
    const gp_Dir after = next > 0 || is_ring ? way_out(next) : way_in(i);
    if (!after.IsEqual(way_in(i), part::kParallelAngle) && !(is_line(i) && is_line(next))) {
      throw Rejected(path, Reason::kCannotBeMade,
                     fmt::format("has a corner of {:.3g} degrees at {}, but only two lines can be "
                                 "mitred; round it, or make the curve tangent",
                                 Degrees(after.Angle(way_in(i))), InWords(link->EndPoint())));
    }
    if (is_line(i)) {
      if (!rider.GoStraight(link->StartPoint().Distance(link->EndPoint()), before, after))
        RejectMitres(path, link->EndPoint());
      continue;
    }
    CheckBends(link, normal, rider, path);
    if (const GeomAdaptor_Curve curve(link); curve.GetType() == GeomAbs_Circle) {
      rider.Bend(curve.Circle().Axis(), link->LastParameter() - link->FirstParameter());
    } else {
      rider.Follow(MotionAlong(link, normal));
    }
  }
  return std::move(rider).Finish(is_ring, path);
}

}  // namespace mechc::worker
