#include "worker/blend/rolling.h"

#include <BRepAdaptor_CompCurve.hxx>
#include <BRep_Builder.hxx>
#include <GCPnts_UniformAbscissa.hxx>
#include <GC_MakeSegment.hxx>
#include <TopoDS_Wire.hxx>
#include <gp_Mat.hxx>

#include "worker/blend/wedge.h"
#include "worker/io/notices.h"
#include "worker/kernel/skins.h"
#include "worker/kernel/surfaces.h"

namespace mechc::worker {
namespace {

// A hoop's own curve is a spline with kinks in its higher derivatives, which would spoil a fit. So
// the places along it are counted on this short Fourier series, which need only lie near it.
class Guide {
 public:
  explicit Guide(const Hoop& hoop) {
    constexpr int kSamples = 64;
    TopoDS_Wire wire;
    BRep_Builder().MakeWire(wire);
    for (const Crease& crease : hoop) BRep_Builder().Add(wire, crease.edge);
    const BRepAdaptor_CompCurve curve(wire);
    const GCPnts_UniformAbscissa places(curve, kSamples + 1);
    for (int i = 0; i < kSamples; ++i) {
      const gp_XYZ point = curve.Value(places.Parameter(i + 1)).XYZ();
      for (int k = 0; k < kHarmonics; ++k) {
        const gp_XYZ weighted = point * ((k == 0 ? 1.0 : 2.0) / kSamples);
        cosines_[k] += weighted * std::cos(2 * M_PI * k * i / kSamples);
        sines_[k] += weighted * std::sin(2 * M_PI * k * i / kSamples);
      }
    }
  }

  // Returns the point and the tangent at a share of the way round.
  gp_Ax1 At(double share) const {
    gp_XYZ point;
    gp_XYZ rate;
    for (int k = 0; k < kHarmonics; ++k) {
      const double angle = 2 * M_PI * k * share;
      point += cosines_[k] * std::cos(angle) + sines_[k] * std::sin(angle);
      rate += (sines_[k] * std::cos(angle) - cosines_[k] * std::sin(angle)) * k;
    }
    return {point, rate};
  }

 private:
  static constexpr int kHarmonics = 6;

  std::array<gp_XYZ, kHarmonics> cosines_;
  std::array<gp_XYZ, kHarmonics> sines_;
};

// Returns the point that all three planes pass through. Each is a point and a normal.
gp_Pnt Meeting(const gp_Ax1& first, const gp_Ax1& second, const gp_Ax1& third) {
  gp_Mat normals;
  normals.SetRows(first.Direction().XYZ(), second.Direction().XYZ(), third.Direction().XYZ());
  const auto height = [](const gp_Ax1& plane) {
    return plane.Location().XYZ().Dot(plane.Direction().XYZ());
  };
  return gp_XYZ(height(first), height(second), height(third)).Multiplied(normals.Inverted());
}

// Repeats a step of Newton's method, which gives a better point, until the point stops moving.
gp_Pnt Settled(gp_Pnt point, const std::function<gp_Pnt(const gp_Pnt&)>& step) {
  constexpr int kMostSteps = 20;
  for (int i = 0; i < kMostSteps; ++i) {
    const gp_Pnt last = std::exchange(point, step(point));
    if (last.IsEqual(point, kSameMm / 100)) return point;
  }
  throw Unsound("it has no room");
}

class Roller {
 public:
  Roller(const Hoop& hoop, const Blending& blending)
      : guide_(hoop),
        sides_{Surface(hoop.front().one), Surface(hoop.front().other)},
        outward_(hoop.front().is_convex ? -1 : 1),
        blending_(blending) {}

  TopoDS_Shape Face(double from, double to) const {
    std::pair<double, Link> last{from, Section(from)};
    const TopoDS_Shape face = FittedFace([&](double across, double along) {
      const double share = std::lerp(from, to, along);
      if (share != last.first) last = {share, Section(share)};
      const Link& section = last.second;
      return section->Value(std::lerp(section->FirstParameter(), section->LastParameter(), across));
    });
    // The blend looks about the same way as its two sides do.
    const gp_Pnt apex = AtHeight(0, (from + to) / 2);
    const gp_XYZ out =
        sides_[0].Foot(apex).Direction().XYZ() + sides_[1].Foot(apex).Direction().XYZ();
    return Surface(TopoDS::Face(face)).Foot(apex).Direction().XYZ().Dot(out) > 0 ? face
                                                                                 : face.Reversed();
  }

 private:
  // Returns the point at this share of the way round that lies at a height above both sides.
  gp_Pnt AtHeight(double height, double share) const {
    const gp_Ax1 across = guide_.At(share);
    return Settled(across.Location(), [&](const gp_Pnt& point) {
      const auto raised = [&](const Surface& side) {
        const gp_Ax1 foot = side.Foot(point);
        return foot.Translated(gp_Vec(foot.Direction()) * height);
      };
      return Meeting(across, raised(sides_[0]), raised(sides_[1]));
    });
  }

  Link Section(double share) const { return blending_.is_chamfer ? Bevel(share) : Arc(share); }

  Link Arc(double share) const {
    const gp_Pnt centre = AtHeight(outward_ * blending_.size(), share);
    const std::array feet{sides_[0].Foot(centre).Location(), sides_[1].Foot(centre).Location()};
    const gp_Vec between = gp_Vec(centre, feet[0]) + gp_Vec(centre, feet[1]);
    return LinkThrough(feet[0], centre.Translated(between.Normalized() * blending_.size()),
                       feet[1]);
  }

  Link Bevel(double share) const {
    const gp_Pnt apex = AtHeight(0, share);
    const std::array normals{sides_[0].Foot(apex).Direction(), sides_[1].Foot(apex).Direction()};
    const gp_Ax1 across(apex, normals[0].Crossed(normals[1]));
    const auto foot = [&](int side) {
      const double reach = blending_.sizes[side];
      const gp_Vec way = across.Direction().Crossed(normals[side]);
      const double sign = std::copysign(1, way.Dot(normals[1 - side]) * outward_);
      return Settled(apex.Translated(way * (sign * reach)), [&](const gp_Pnt& point) {
        const gp_Dir away(gp_Vec(apex, point));
        return Meeting(across, sides_[side].Foot(point),
                       {apex.Translated(gp_Vec(away) * reach), away});
      });
    };
    return GC_MakeSegment(foot(0), foot(1));
  }

  Guide guide_;
  std::array<Surface, 2> sides_;
  double outward_;  // It is 1 if the ball lies outside the material, and -1 if inside.
  const Blending& blending_;
};

}  // namespace

// The band is in halves, since the kernel mistakes one end of a closed face for the other.
Shapes RolledBand(const Hoop& hoop, const Blending& blending) {
  constexpr double kStart = 0.1;  // This keeps the joints away from the seam at the hoop's start.
  const Roller roller(hoop, blending);
  return {roller.Face(kStart, kStart + 0.5), roller.Face(kStart + 0.5, kStart + 1)};
}

}  // namespace mechc::worker
