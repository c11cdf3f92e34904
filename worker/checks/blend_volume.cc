#include "worker/checks/blend_volume.h"

#include <algorithm>

#include <BRepAdaptor_Curve.hxx>

#include "worker/blend/wedge.h"
#include "worker/checks/volume_change.h"

namespace mechc::worker {
namespace {

// The cross-section that a blend takes from between two flat faces at a wedge's angle.
struct FlatSection {
  FlatSection(const Wedge& wedge, const Blending& blending)
      : turn(gp_Dir(wedge.sides[0].inward).Angle(wedge.sides[1].inward)) {
    const gp_XYZ& one = wedge.sides[0].way;
    const gp_XYZ& other = wedge.sides[1].way;
    if (blending.is_chamfer) {
      const auto [first, second] = blending.sizes;
      setback = blending.size();
      width = (one * first - other * second).Modulus();
      area = first * second * std::sin(turn) / 2;
      moment = (one * first + other * second) * (area / 3);
      middle = (one * first + other * second) / 2;
      return;
    }
    // The section is the kite between the apex, the feet and the centre, less the ball's sector.
    const double radius = blending.size();
    setback = radius * std::tan(turn / 2);
    width = radius * turn;
    const double kite = radius * setback;
    const double sector = radius * width / 2;
    const gp_XYZ centre = one * setback + wedge.sides[0].inward * radius;
    area = kite - sector;
    moment = (centre + (one + other) * (setback / 2)) * (kite / 3) - centre * sector +
             centre * (std::pow(radius, 2) * std::sin(turn) / 3);
    middle = centre * (1 - std::sin(turn) / std::max(turn, kTangentAngle));
  }

  double turn;  // This is the angle between the faces' normals.
  double setback = 0;
  double width = 0;  // This is the length of the blend's own curve.
  double area = 0;
  gp_XYZ moment;  // This is the first moment of the area about the apex.
  gp_XYZ middle;  // This is the centroid of the blend's own curve.
};

struct CreaseEstimate {
  Estimate volume;
  double surface = 0;
  double most_area = 0;
  double most_setback = 0;
};

// By Pappus's theorem, each section sweeps its area along the path of its centroid.
CreaseEstimate EstimateFor(const Crease& crease, const Blending& blending) {
  constexpr int kStations = 8;
  constexpr double kBendingDoubt = 4;
  const BRepAdaptor_Curve curve(crease.edge);
  const bool is_reversed = crease.edge.Orientation() == TopAbs_REVERSED;
  CreaseEstimate estimate;
  std::optional<double> last;
  for (int i = 0; i < kStations; ++i) {
    const double share = (i + 0.5) / kStations;
    const Wedge wedge(crease, is_reversed ? 1 - share : share);
    const FlatSection section(wedge, blending);
    const double parameter = std::lerp(curve.FirstParameter(), curve.LastParameter(), share);
    const gp_Vec rate = curve.DN(parameter, 1);
    const double length =
        rate.Magnitude() * (curve.LastParameter() - curve.FirstParameter()) / kStations;
    const gp_XYZ bend = curve.DN(parameter, 2).XYZ() / rate.SquareMagnitude();
    const double volume = (section.area - bend.Dot(section.moment)) * length;
    // A curved side changes the section by about the angle that it turns through, as a share.
    const double bending =
        section.setback * (std::abs(wedge.sides[0].curvature) + std::abs(wedge.sides[1].curvature));
    const double angle = std::max(kTangentAngle, std::min(section.turn, M_PI - section.turn));
    estimate.volume.value += volume;
    estimate.volume.doubt += kBendingDoubt * bending / angle * section.area * length +
                             std::abs(volume - last.value_or(volume));
    last = volume;
    estimate.surface += section.width * length * (1 - bend.Dot(section.middle));
    estimate.most_area = std::max(estimate.most_area, section.area);
    estimate.most_setback = std::max(estimate.most_setback, section.setback);
  }
  return estimate;
}

}  // namespace

// The formula knows nothing of ends, nor of blends that cross each other or a hole. So each end may
// add or take a piece as long as it is wide, and missing surface excuses the volume behind it.
void CheckBlendVolume(const BlendResult& result, const BlendFaces& found) {
  const std::vector<Crease>& creases = result.blending.creases;
  const auto estimates =
      Mapped(creases, [&](const Crease& crease) { return EstimateFor(crease, result.blending); });
  Estimate gain;
  double surface = 0;
  double depth = 0;
  for (size_t i = 0; i < creases.size(); ++i) {
    const CreaseEstimate& each = estimates[i];
    gain.value += each.volume.value * (creases[i].is_convex ? -1 : 1);
    gain.doubt += each.volume.doubt + (found.overflows ? std::abs(each.volume.value) : 0);
    surface += each.surface;
    depth = std::max(depth, each.most_setback);
  }
  for (const auto& [vertex, ends] : JunctionsOf(creases)) {
    if (ends.size() == 2 && RunsOn(ends[0], ends[1], kTangentAngle)) continue;
    for (const CreaseEnd& end : ends)
      gain.doubt += estimates[end.crease].most_area * estimates[end.crease].most_setback;
  }
  const double found_surface = RoughArea(Together(found.faces));
  gain.doubt += std::abs(found_surface - surface) * depth + found_surface * found.most_miss;
  CheckVolumeChange(result.before, result.after, gain);
}

}  // namespace mechc::worker
