// Sweeps a sketch straight out of its plane, for a distance or until it meets something.

#include <algorithm>

#include <BRepPrimAPI_MakePrism.hxx>
#include <fmt/format.h>

#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/motion.h"
#include "worker/kernel/search.h"
#include "worker/kernel/taper.h"
#include "worker/kernel/transforms.h"
#include "worker/query/placing.h"
#include "worker/shapes/solid.h"
#include "worker/shapes/until.h"
#include "worker/sketch/profile.h"

namespace mechc::worker {
namespace {

// A prism that is to be trimmed runs this far past all that it could meet.
constexpr double kOverrunMm = 1;

class Extruder {
 public:
  Extruder(const part::Extrude& extrude, const Site& site)
      : extrude_(extrude),
        site_(site),
        sketch_(site.sketch(extrude.sketch)),
        profile_(ProfileOf(sketch_, site.step, site.model)),
        way_(extrude.direction
                 ? ToXyz(*extrude.direction)
                 : ToXyz(sketch_.up) * (site.boolean() == part::Boolean::kAdd ? 1 : -1)),
        to_world_(site.Turning() * site.PlaneOf(sketch_)),
        rise_(way_.Dot(ToXyz(AxesOf(sketch_.plane).z))) {
    const bool is_shaped = extrude.draft_deg.value != 0 || extrude.twist_deg.value != 0;
    if (std::abs(rise_) < (is_shaped ? std::cos(part::kParallelAngle) : part::kParallelAngle)) {
      throw Rejected(site.Path("direction"), Reason::kBadValue,
                     is_shaped ? "is not square to the sketch's plane, as a draft or a twist needs"
                               : "lies in the sketch's plane; leave it out to use the normal");
    }
  }

  Body operator()(const part::Number& distance) const { return OfLength(distance.value); }

  Body operator()(const part::Extrude::Through& /*through*/) const {
    const auto [behind, ahead] = ReachOf(LooseBounds(site_.target().shape()));
    const auto [back, front] = Span(site_.target().shape(), Start());
    // An added extrude ends level with the body, and a tool passes it.
    const bool adds = site_.boolean() == part::Boolean::kAdd;
    const double forward = adds ? front / std::abs(rise_) : ahead + kOverrunMm;
    const double backward = adds ? -back / std::abs(rise_) : kOverrunMm - behind;
    if (extrude_.is_symmetric) return OfLength(2 * std::max(forward, backward));
    if (front < kLevelMm) RejectAsBehind("the body");
    return OfLength(forward);
  }

  Body operator()(const part::Extrude::UntilNext& /*next*/) const {
    const Body& target = site_.target();
    const double ahead = ReachOf(LooseBounds(target.shape())).second;
    if (ahead < kLevelMm) RejectAsBehind("the body");
    return Trimmed(ahead, [&](const Prism& prism) {
      return site_.boolean() == part::Boolean::kAdd ? UpToBody(prism, target)
                                                    : ThroughFirstWall(prism, target);
    });
  }

  Body operator()(const part::FaceReference& reference) const {
    const std::vector<TopoDS_Face> faces = FacesAt(reference, site_.body, site_.model);
    const std::optional<gp_Ax1> plane = PlaneOfAll(faces);
    if (!plane) {
      const TopoDS_Shape all = Together({faces.begin(), faces.end()});
      const double ahead = ReachOf(LooseBounds(all)).second;
      if (ahead < kLevelMm) RejectAsBehind("that face");
      return Trimmed(ahead, [&](const Prism& prism) { return UpToFaces(prism, all); });
    }
    const double slope = plane->Direction().Dot(Way());
    if (std::abs(slope) < part::kParallelAngle)
      throw Rejected(reference.path, Reason::kTouchesNothing,
                     "is a face that the extrude runs along");
    const gp_Ax1 beyond = slope > 0 ? *plane : plane->Reversed();
    const double furthest = -Span(MovedCopy(Flat(), to_world_), beyond).first / std::abs(slope);
    if (furthest < part::kLeastSizeMm) RejectAsBehind("that face");
    if (plane->IsParallel(Start(), part::kParallelAngle)) return OfLength(furthest);
    return Trimmed(furthest, [&](const Prism& prism) {
      Body body = Less(prism.body, {HalfSpace(beyond, prism.body, site_.step)}).body;
      NameFaces(body, site_.step, [](const TopoDS_Face& /*face*/) { return "end"; });
      return body;
    });
  }

 private:
  TopoDS_Shape Flat() const { return profile_.Flat(); }
  gp_Dir Way() const { return way_.Transformed(site_.Turning()); }

  // Returns the sketch's plane, with the normal that points the way that the extrude goes.
  gp_Ax1 Start() const { return gp_Ax1(gp::Origin(), {0, 0, rise_}).Transformed(to_world_); }

  // Returns the lengths at which the extrude is level with each end of the box.
  std::pair<double, double> ReachOf(const Bnd_Box& box) const {
    const auto [first, last] = Span(box, Start());
    return {first / std::abs(rise_), last / std::abs(rise_)};
  }

  [[noreturn]] void RejectAsBehind(std::string_view what) const {
    throw Rejected(
        site_.Path("until"), Reason::kTouchesNothing,
        fmt::format("is never reached, since the extrude goes along {} and {} lies behind "
                    "it; give the opposite direction",
                    InWords(gp_Pnt(Way().XYZ())), what));
  }

  // A draft could close over the whole length, so it gets only as much as a plain prism needs.
  Body Trimmed(double length, const std::function<Body(const Prism&)>& trim) const {
    const auto trimmed = [&](const Body& body, double whole) {
      const gp_Ax1 end = Start().Translated(gp_Vec(Way()) * whole);
      return trim({body, Start(), end, Way(), site_});
    };
    length += kOverrunMm;
    if (extrude_.draft_deg.value > 0) {
      const Body plain = trimmed(Straight(length), length);
      length = std::min(length, Span(plain.shape(), Start()).second + kOverrunMm / 10);
    }
    return trimmed(OfLength(length), length);
  }

  Body OfLength(double length) const {
    Body body = extrude_.draft_deg.value != 0   ? Drafted(length).Copy(to_world_)
                : extrude_.twist_deg.value != 0 ? Twisted(length).Copy(to_world_)
                                                : Straight(length);
    NameFaces(body, site_.step, [start = Start().Direction()](const TopoDS_Face& face) {
      const std::optional<gp_Dir> normal = FlatNormal(face);
      if (!normal || !normal->IsParallel(start, part::kParallelAngle)) return "";
      return normal->Dot(start) > 0 ? "end" : "start";
    });
    NameAtLandmarks(body, site_.step, profile_.Sides(), to_world_);
    return body;
  }

  Body Straight(double length) const {
    const gp_Trsf back = Shift(way_.XYZ() * (extrude_.is_symmetric ? -length / 2 : 0));
    const TopoDS_Shape base = MovedCopy(Flat(), back * site_.PlaneOf(sketch_));
    const TopoDS_Shape prism = BRepPrimAPI_MakePrism(base, gp_Vec(way_) * length);
    // The other faces follow from the base, and are sound if it is.
    Shapes others = PartsOf(prism, TopAbs_FACE);
    for (const TopoDS_Face& face : FacesOf(base))
      std::erase_if(others, [&](const TopoDS_Shape& other) { return other.IsSame(face); });
    const Body body(prism, site_.step, others);
    return site_.Turning().Form() == gp_Identity ? body : body.Copy(site_.Turning());
  }

  Body Twisted(double length) const {
    const gp_Ax1 line({sketch_.u.value, sketch_.v.value, 0}, {0, 0, rise_});
    const double radians = Radians(extrude_.twist_deg.value);
    const auto solid = [&](const TopoDS_Face& face) {
      return ScrewedSolid(face, line, radians, length);
    };
    Body body(Together(Mapped(profile_.faces, solid)), site_.step);
    if (!extrude_.is_symmetric) return body;
    return body.Copy(Shift(line.Direction().XYZ() * (-length / 2)) * Rotation(line, -radians / 2));
  }

  Body Drafted(double length) const {
    const std::vector heights = extrude_.is_symmetric ? std::vector{length / 2, -length / 2}
                                                      : std::vector{std::copysign(length, rise_)};
    const Attempt at_angle = [&](double angle_deg) {
      std::vector<Body> prisms;
      for (const double height : heights) {
        for (const TopoDS_Face& face : profile_.faces)
          prisms.push_back(TaperedPrism(face, height, angle_deg, site_.step));
      }
      return angle_deg > 0 && heights.size() == 1 ? Body::Gathered(prisms) : UnionOf(prisms);
    };
    const SizedTask task{extrude_.draft_deg.value, site_.Path("draft_deg"),
                         "lean the sides that far without closing the profile or losing a side",
                         "loft between two sketches", Flat()};
    return AtSizeOrReject(task, {{at_angle}}).body;
  }

  const part::Extrude& extrude_;
  const Site& site_;
  const part::Sketch& sketch_;
  Profile profile_;
  gp_Dir way_;        // This is the direction before the step's turns.
  gp_Trsf to_world_;  // This takes z = 0 to the sketch's plane, after those turns.
  double rise_;       // This is the cosine between the direction and the sketch's normal.
};

}  // namespace

Body Build(const part::Extrude& extrude, const Site& site) {
  return std::visit(Extruder(extrude, site), extrude.end);
}

}  // namespace mechc::worker
