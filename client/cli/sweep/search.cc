#include "client/cli/sweep/search.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace mechc::cli::sweep {
namespace {

// A Place counts in hundredths of a mm or of a degree.
constexpr double kPerUnit = 100;
// A limit that is above a whole hundredth by no more than this share of one is not rounded up.
constexpr double kPlaceTolerance = 1e-8;
constexpr int kMostRounds = 16;
constexpr size_t kLeaderCount = 8;
// A round may try this many points for each direction of a step. That is enough for all of the
// leaders and their bisections.
constexpr int kPointsPerNeighbour = 24;
// The first grid's steps in a size grow in proportion to that size plus this. A roomy envelope then
// still leaves fine steps for small beams.
constexpr double kSizeOffsetMm = 20;

// Returns how many values each free parameter takes in the first grid.
int64_t PointsEachWay(size_t free_count) {
  constexpr auto kPoints = std::to_array<int64_t>({1, 64, 36, 12, 6});
  return kPoints[std::min(free_count, kPoints.size() - 1)];
}

bool IsSize(const FreeParameter& searched) { return searched.parameter->unit() == "mm"; }

// Lines run along each size, since any size may be the one that a limit stops.
std::vector<Leaders> LeadersFor(const std::vector<FreeParameter>& free_parameters) {
  const size_t size_count = std::ranges::count_if(free_parameters, IsSize);
  if (size_count == 0) return {Leaders(0, kLeaderCount)};
  std::vector<Leaders> leaders;
  for (size_t i = 0; i < free_parameters.size(); ++i) {
    if (IsSize(free_parameters[i])) leaders.emplace_back(i, kLeaderCount / size_count);
  }
  return leaders;
}

// Returns the step from this value to the next, in a first grid of this many points.
double FirstStep(const FreeParameter& searched, double value, int64_t points) {
  const auto steps = static_cast<double>(points - 1);
  if (!IsSize(searched)) return (searched.to - searched.from) / steps;
  const double growth = (searched.to + kSizeOffsetMm) / (searched.from + kSizeOffsetMm);
  return (value + kSizeOffsetMm) * (std::pow(growth, 1 / steps) - 1);
}

}  // namespace

Search::Search(Design given, std::vector<FreeParameter> free_parameters)
    : given_(std::move(given)),
      free_parameters_(std::move(free_parameters)),
      points_left_(MostPoints()),
      leaders_(LeadersFor(free_parameters_)),
      shell_leaders_(LeadersFor(free_parameters_)) {
  const int64_t points = PointsEachWay(free_parameters_.size());
  Grid grid;
  for (const FreeParameter& searched : free_parameters_) {
    std::vector<int64_t>& values = grid.emplace_back();
    double value = searched.from;
    for (int64_t i = 0; i < points; ++i) {
      values.push_back(std::llround(value * kPerUnit));
      value += FirstStep(searched, value, points);
    }
  }
  ProposeGrid(grid);
}

int64_t Search::MostPoints(size_t free_count) {
  const double neighbours = std::pow(3, free_count) - 1;
  return std::llround(std::pow(PointsEachWay(free_count), free_count) +
                      neighbours * kPointsPerNeighbour * kMostRounds);
}

std::vector<Design> Search::Next() {
  for (auto* each_way : {&leaders_, &shell_leaders_}) {
    for (Leaders& leaders : *each_way) {
      for (const Place& place : leaders.NextAlongLines()) {
        line_axes_.emplace(place, leaders.axis());
        Propose(place);
      }
    }
  }
  while (proposed_.empty() && round_ < kMostRounds) Refine();
  return std::exchange(proposed_, {});
}

void Search::Refine() {
  ++round_;
  line_axes_.clear();
  for (auto* each_way : {&leaders_, &shell_leaders_}) {
    for (Leaders& leaders : *each_way) {
      leaders.ForgetOtherLines();
      for (const Leaders::Leader& leader : leaders.all()) ProposeGrid(GridAbout(leader.place));
    }
  }
}

Search::Grid Search::GridAbout(const Place& place) const {
  Grid grid;
  for (size_t i = 0; i < place.size(); ++i) {
    const double first = FirstStep(free_parameters_[i], static_cast<double>(place[i]) / kPerUnit,
                                   PointsEachWay(free_parameters_.size()));
    // With steps that are powers of two, leaders that lie close share their neighbours.
    const auto whole = std::bit_ceil(static_cast<uint64_t>(first * kPerUnit));
    const auto step = std::max<int64_t>(1, static_cast<int64_t>(whole >> round_));
    const int64_t middle = (place[i] + step / 2) / step * step;
    grid.push_back({middle - step, middle, middle + step});
  }
  return grid;
}

void Search::Add(const JudgedBeam& point, std::vector<Leaders>& leaders) const {
  const Place place = PlaceOf(point.beam.design);
  const auto line = line_axes_.find(place);
  for (Leaders& one_way : leaders) {
    one_way.Add(place, point, line != line_axes_.end() && line->second != one_way.axis());
  }
}

bool Search::RetryIfTooSmall(const Design& design, const v1::Rejection& rejection) {
  const Place tried = PlaceOf(design);
  Place raised = tried;
  for (const v1::Violation& violation : rejection.violations()) {
    const auto searched =
        std::ranges::find(free_parameters_, violation.parameter(),
                          [](const FreeParameter& f) { return f.parameter->name(); });
    if (searched == free_parameters_.end() || violation.reason() != "SIZE_TOO_SMALL") return false;
    raised[searched - free_parameters_.begin()] =
        std::llround(std::ceil(violation.limit() * kPerUnit - kPlaceTolerance));
  }
  if (raised <= tried) return false;
  ++points_left_;
  Propose(raised);
  return true;
}

Place Search::PlaceOf(const Design& design) const {
  Place place;
  for (size_t i = given_.settings.size(); i < design.settings.size(); ++i) {
    place.push_back(std::llround(design.settings[i].value * kPerUnit));
  }
  return place;
}

Design Search::DesignAt(const Place& place) const {
  Design design = given_;
  for (size_t i = 0; i < place.size(); ++i) {
    const v1::Parameter* parameter = free_parameters_[i].parameter;
    design.settings.push_back(
        {parameter, std::clamp(static_cast<double>(place[i]) / kPerUnit, parameter->min_value(),
                               parameter->max_value())});
  }
  return design;
}

void Search::Propose(const Place& place) {
  Design design = DesignAt(place);
  if (points_left_ == 0 || !seen_.insert(PlaceOf(design)).second) return;
  --points_left_;
  proposed_.push_back(std::move(design));
}

void Search::ProposeGrid(const Grid& grid) {
  size_t count = 1;
  for (const auto& values : grid) count *= values.size();
  for (size_t number = 0; number < count; ++number) {
    Place place(grid.size());
    size_t digits = number;
    for (size_t i = grid.size(); i-- > 0; digits /= grid[i].size()) {
      place[i] = grid[i][digits % grid[i].size()];
    }
    Propose(place);
  }
}

}  // namespace mechc::cli::sweep
