// Carries a sketch along a path. Straight legs and bends get true planes, cylinders and tori.

#include <algorithm>

#include <BRepBuilderAPI_MakeEdge.hxx>
#include <BRepPrimAPI_MakePrism.hxx>
#include <BRepPrimAPI_MakeRevol.hxx>
#include <gp_Lin.hxx>

#include "core/rejection/limits.h"
#include "worker/checks/validity.h"
#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/chains.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/skins.h"
#include "worker/kernel/tidy.h"
#include "worker/kernel/transforms.h"
#include "worker/shapes/solid.h"
#include "worker/shapes/spine.h"
#include "worker/sketch/profile.h"

namespace mechc::worker {
namespace {

// Makes the sides of one leg, from a face that stands at its start.
struct SideMaker {
  Shapes operator()(const StraightLeg& leg) const {
    const gp_Vec along(leg.start.Location(), leg.end.Location());
    // Beyond a mitred end, the prism runs on as far as any point of the face could need.
    const auto overrun = [&](const gp_Ax1& plane) {
      if (plane.Direction().IsEqual(along, part::kParallelAngle)) return 0.0;
      const auto [least, most] = Span(LooseBounds(face), {leg.start.Location(), plane.Direction()});
      return 1 + std::max(-least, most) / plane.Direction().Dot(along);
    };
    const double back = overrun(leg.start);
    const double on = overrun(leg.end);
    const gp_Vec way = along.Normalized();
    Body prism(
        BRepPrimAPI_MakePrism(MovedCopy(face, Shift(way.XYZ() * -back)), along + way * (back + on)),
        step);
    if (back > 0) prism = Less(prism, {HalfSpace(leg.start.Reversed(), prism, step)}).body;
    if (on > 0) prism = Less(prism, {HalfSpace(leg.end, prism, step)}).body;
    Shapes sides = PartsOf(prism.shape(), TopAbs_FACE);
    std::erase_if(sides, [&](const TopoDS_Shape& side) {
      return LiesIn(TopoDS::Face(side), leg.start) || LiesIn(TopoDS::Face(side), leg.end);
    });
    return sides;
  }

  Shapes operator()(const BentLeg& leg) const {
    return Mapped(PartsOf(face, TopAbs_EDGE), [&](const TopoDS_Shape& edge) -> TopoDS_Shape {
      const Link link = LinkOf(TopoDS::Edge(edge));
      const gp_Vec spoke(leg.axis.Location(), link->StartPoint());
      const gp_Dir outward = leg.axis.Direction().Crossed(spoke.Crossed(leg.axis.Direction()));
      return BRepPrimAPI_MakeRevol(BRepBuilderAPI_MakeEdge(WithAnglesFrom(link, outward)), leg.axis,
                                   leg.radians);
    });
  }

  Shapes operator()(const Motion& motion) const { return SidesAlong(face, motion); }

  TopoDS_Face face;
  const part::Step& step;
};

// Each leg's box grows to hold its sides.
TopoDS_Shape SolidAlong(const Spine& spine, const TopoDS_Face& face, const part::Step& step,
                        std::vector<Bnd_Box>& boxes) {
  Shapes faces;
  for (size_t i = 0; const Leg& leg : spine.legs) {
    const Shapes sides =
        std::visit(SideMaker{TopoDS::Face(MovedCopy(face, leg.place)), step}, leg.shape);
    boxes[i++].Add(LooseBounds(Together(sides)));
    Append(sides, faces);
  }
  if (!spine.is_ring)
    Append({MovedCopy(face, spine.legs.front().place), MovedCopy(face, spine.end)}, faces);
  return SewnSolid(faces);
}

// Two legs that follow each other lie on either side of their joint, unless one bends further than
// half a turn. Any others lie apart if their boxes do.
bool LegsMayCross(const Spine& spine, const std::vector<Bnd_Box>& boxes) {
  for (size_t i = 0; i < boxes.size(); ++i) {
    const auto* bend = std::get_if<BentLeg>(&spine.legs[i].shape);
    if (bend != nullptr ? std::abs(bend->radians) > M_PI
                        : std::holds_alternative<Motion>(spine.legs[i].shape))
      return true;
    for (size_t later = i + 2; later < boxes.size(); ++later) {
      if (!boxes[i].IsOut(boxes[later])) return true;
    }
  }
  return false;
}

// Builds each kind of sweep as if the step's position were the origin.
struct Sweeper {
  Body operator()(const part::Sweep::Helix& helix) const {
    const double hand = helix.is_left_handed ? -1 : 1;
    const double radius = helix.radius.value;
    const gp_Trsf start =
        StartOfPath({radius, 0, 0}, {0, hand * 2 * M_PI * radius, helix.pitch.value});
    CheckCoils(helix);
    const auto coil = [&](const TopoDS_Face& face) {
      return ScrewedSolid(TopoDS::Face(MovedCopy(face, start)), gp::OZ(),
                          hand * 2 * M_PI * helix.turns.value,
                          helix.pitch.value * helix.turns.value);
    };
    const gp_Trsf end = Shift({0, 0, helix.pitch.value * helix.turns.value}) *
                        Rotation(gp::OZ(), hand * 2 * M_PI * helix.turns.value) * start;
    return Named({Together(Mapped(profile.faces, coil)), site.step}, start, end);
  }

  Body operator()(const auto& path) const {
    const Spine spine = SpineOf(path, Flat(), site);
    std::vector<Bnd_Box> boxes(spine.legs.size());
    const TopoDS_Shape solids = Together(Mapped(profile.faces, [&](const TopoDS_Face& face) {
      return SolidAlong(spine, face, site.step, boxes);
    }));
    if (spine.legs.size() > 2 && LegsMayCross(spine, boxes) && CrossesItself(solids)) {
      const bool has_points = std::is_same_v<decltype(path), const part::Sweep::Polyline&>;
      throw Rejected(site.Path(has_points ? "points" : "path"), Reason::kCrossesItself,
                     "comes so near to itself that the sweep passes through itself; move it apart, "
                     "or make the profile smaller");
    }
    const Body body(solids, site.step);
    const auto tidy = UnlessUnsound([&] { return Tidied(body); });
    const gp_Trsf start = spine.legs.front().place;
    return Named(tidy && *tidy ? **tidy : body, start,
                 spine.is_ring ? std::nullopt : std::optional(spine.end));
  }

  TopoDS_Shape Flat() const { return profile.Flat(); }

  // The transforms place the profile. A ring has no end.
  Body Named(Body body, const gp_Trsf& start, const std::optional<gp_Trsf>& end) const {
    if (end) {
      NameAtLandmarks(body, site.step, profile.Caps("start"), start);
      NameAtLandmarks(body, site.step, profile.Caps("end"), *end);
    }
    NameAtLandmarks(body, site.step, profile.Sides(), start);
    return body;
  }

  void CheckCoils(const part::Sweep::Helix& helix) const {
    const Bnd_Box box = TightBounds(Flat());
    // On a right-handed helix, u points toward the axis.
    const double inward = helix.is_left_handed ? -box.CornerMin().X() : box.CornerMax().X();
    const double radius = helix.radius.value;
    const auto require = [&](std::string_view name, double value, double least,
                             std::string_view purpose) {
      if (value >= least - kSameMm) return;
      const std::string path = site.Path(name);
      throw Rejected(PastLimit({Scope::kIntent, path, "mm", value}, Reason::kCrossesItself,
                               {Bound::kMin, least}, purpose));
    };
    require("helix.radius", radius, inward + part::kLeastSizeMm,
            "to keep the profile off the axis; its origin rides the helix, so it needs no u");
    // The profile leans with the helix, so it is taller in a plane through the axis.
    const double height = box.CornerMax().Y() - box.CornerMin().Y();
    const double lean = height / (2 * M_PI * radius);
    if (helix.turns.value + lean < 1) return;
    if (lean >= 1) require("helix.radius", radius, height / M_PI, "to keep the coils apart");
    require("helix.pitch", helix.pitch.value,
            height / std::sqrt(1 - lean * lean) + 10 * part::kLeastSizeMm,
            "to keep the coils apart");
  }

  Profile profile;
  const Site& site;
};

}  // namespace

Body Build(const part::Sweep& sweep, const Site& site) {
  const Sweeper sweeper{ProfileOf(site.sketch(sweep.sketch), site.step, site.model), site};
  return std::visit(sweeper, sweep.path)
      .Copy(site.Turning() * Shift(ToXyz(site.step.frame.origin)));
}

}  // namespace mechc::worker
