#include "core/frame/stiffness/along_beam.h"

#include <boost/math/tools/minima.hpp>

#include "core/analysis/bending.h"

namespace mechc::frame {
namespace {

using Station = Element::Station;
using StationAt = std::function<Station(double share)>;

constexpr double kStationStep = 1.0 / (BeamResponse::kStations - 1);

// A beam's state at evenly spaced places, and between them on demand.
class Survey {
 public:
  explicit Survey(StationAt station_at) : station_at_(std::move(station_at)) {
    for (size_t i = 0; i < stations_.size(); ++i) stations_.at(i) = station_at_(ShareAt(i));
  }

  const auto& stations() const { return stations_; }
  Station At(double share) const { return station_at_(share); }

  // Returns the share of the way at which the measure is greatest, and that measure.
  std::pair<double, double> Greatest(const auto& measure) const {
    constexpr int kBits = 14;
    std::pair best{0.0, measure(stations_.front(), 0.0)};
    for (size_t i = 1; i < stations_.size(); ++i) {
      if (const double value = measure(stations_.at(i), ShareAt(i)); value > best.second)
        best = {ShareAt(i), value};
    }
    const auto [share, least] = boost::math::tools::brent_find_minima(
        [&](double each) { return -measure(At(each), each); },
        std::max(0.0, best.first - kStationStep), std::min(1.0, best.first + kStationStep), kBits);
    return -least > best.second ? std::pair{share, -least} : best;
  }

 private:
  static double ShareAt(size_t station) { return static_cast<double>(station) * kStationStep; }

  StationAt station_at_;
  std::array<Station, BeamResponse::kStations> stations_;
};

Peak NormalStressAt(const Station& station, const Constituent& constituent) {
  Peak peak;
  for (const auto& [outlines, modulus, neutral, is_stretched] : constituent.fibres) {
    for (const Point side : {station.strain_gradient, -station.strain_gradient}) {
      const Point place = analysis::Furthest(outlines, side == Point{} ? Point{1, 0} : side);
      const double strain =
          (is_stretched ? station.strain : 0) + Dot(station.strain_gradient, place - neutral);
      // Where a tension and a compression are equal but for rounding, the tension is given.
      const auto size_of = [](double stress) { return std::max(stress * (1 + 1e-9), -stress); };
      if (size_of(modulus * strain) >= size_of(peak.stress)) peak = {modulus * strain, place};
    }
  }
  return peak;
}

std::optional<BeamStress> StressIn(const Constituent& constituent, const Survey& survey,
                                   const std::array<Loads, 2>& end_forces, double length) {
  if (constituent.fibres.empty()) return std::nullopt;
  const auto [share, size] = survey.Greatest([&](const Station& station, double /*share*/) {
    return std::abs(NormalStressAt(station, constituent).stress);
  });
  const Peak peak = NormalStressAt(survey.At(share), constituent);
  const auto shear_of = [&unit = constituent.unit_shear_stresses](const Loads& loads) {
    return unit[0] * std::abs(loads.shear.x) + unit[1] * std::abs(loads.shear.y) +
           unit[2] * std::abs(loads.torque);
  };
  return BeamStress{peak.stress, share * length, peak.at,
                    std::max(shear_of(end_forces[0]), shear_of(end_forces[1]))};
}

Loads SectionForces(const Beam& beam, const Eigen::Matrix<double, kNodeUnknowns, 1>& on_face) {
  const Xyz force = DirectionIn(beam.axes, ToXyz(on_face.head<3>()));
  const Xyz moment = DirectionIn(beam.axes, ToXyz(on_face.tail<3>()));
  return {force.z, {force.x, force.y}, {moment.x, moment.y}, moment.z};
}

}  // namespace

BeamResponse ResponseOf(const Beam& beam, const CrossSection& section, const Element& element,
                        const Element::Unknowns& motion, const Element::Unknowns& forces) {
  BeamResponse response{};
  response.end_forces = {SectionForces(beam, -forces.head<kNodeUnknowns>()),
                         SectionForces(beam, forces.segment<kNodeUnknowns>(kNodeUnknowns))};
  const Survey survey(element.Stations(motion));
  std::ranges::transform(survey.stations(), response.displacements.begin(), &Station::displacement);

  const auto [share, deflection] = survey.Greatest(
      [](const Station& station, double /*share*/) { return station.displacement.Length(); });
  response.deflection = deflection;
  response.deflection_along = share * beam.length;
  const auto bow_at = [&](const Station& station, double along) {
    const Xyz on_chord =
        response.displacements.front() * (1 - along) + response.displacements.back() * along;
    return (station.displacement - on_chord).Cross(beam.axes.z).Length();
  };
  response.bow = survey.Greatest(bow_at).second;
  response.shell = StressIn(section.shell, survey, response.end_forces, beam.length);
  response.straps = StressIn(section.straps, survey, response.end_forces, beam.length);
  return response;
}

}  // namespace mechc::frame
