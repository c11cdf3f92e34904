#include "client/cli/sweep/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mechc::cli::sweep {
namespace {

constexpr double kPerUnit = 100;
constexpr int kMostRounds = 16;
// The best lies along a limit, where one leader alone would stop at whichever point came nearest.
constexpr size_t kLeaderCount = 24;

// Of the first grid.
int64_t PointsEachWay(size_t freedom_count) {
  constexpr auto kPoints = std::to_array<int64_t>({1, 64, 36, 12, 6});
  return kPoints[std::min(freedom_count, kPoints.size() - 1)];
}

// The most that each later round adds: all the neighbours of each leader.
int64_t PointsPerRound(size_t freedom_count) {
  return std::llround(kLeaderCount * (std::pow(3, freedom_count) - 1));
}

}  // namespace

Search::Search(Design given, std::vector<Freedom> freedoms)
    : given_(std::move(given)),
      freedoms_(std::move(freedoms)),
      points_left_(MostPoints() - kMostRounds * PointsPerRound(freedoms_.size())) {
  const int64_t points = PointsEachWay(freedoms_.size());
  Place corner;
  for (const auto& [parameter, from, to] : freedoms_) {
    corner.push_back(std::llround(from * kPerUnit));
    steps_.push_back(std::max<int64_t>(1, std::llround((to - from) * kPerUnit) / (points - 1)));
  }
  ProposeGrid(corner, points);
  rounds_left_ = freedoms_.empty() ? 0 : kMostRounds;
}

int64_t Search::MostPoints(size_t freedom_count) {
  return std::llround(std::pow(PointsEachWay(freedom_count), freedom_count)) +
         kMostRounds * PointsPerRound(freedom_count);
}

std::vector<Design> Search::Next() {
  for (; proposed_.empty() && rounds_left_ > 0; --rounds_left_) Refine();
  return std::exchange(proposed_, {});
}

void Search::Refine() {
  for (int64_t& step : steps_) step = (step + 1) / 2;
  // The shells come second, and have the points that the beams leave, which is about half.
  points_left_ += PointsPerRound(freedoms_.size());
  for (const auto* leaders : {&leaders_, &shell_leaders_}) {
    for (const Judged& leader : *leaders) {
      Place corner = PlaceOf(leader.beam.design);
      for (size_t i = 0; i < corner.size(); ++i) corner[i] -= steps_[i];
      ProposeGrid(corner, 3);
    }
  }
}

bool Search::Mend(const Design& design, const v1::Rejection& rejection) {
  const Place tried = PlaceOf(design);
  Place mended = tried;
  for (const v1::Violation& violation : rejection.violations()) {
    const auto freedom = std::ranges::find(freedoms_, violation.parameter(),
                                           [](const Freedom& f) { return f.parameter->name(); });
    if (freedom == freedoms_.end() || violation.reason() != "SIZE_TOO_SMALL") return false;
    mended[freedom - freedoms_.begin()] =
        std::llround(std::ceil(violation.limit() * kPerUnit - 1e-8));
  }
  if (mended <= tried) return false;
  ++points_left_;
  Propose(mended);
  return true;
}

void Search::AddLeader(const Judged& point, std::vector<Judged>& leaders) {
  const auto place = std::ranges::find_if(
      leaders, [&](const Judged& leader) { return point.verdict.Beats(leader.verdict); });
  if (place - leaders.begin() == kLeaderCount) return;
  leaders.insert(place, point);
  if (leaders.size() > kLeaderCount) leaders.pop_back();
}

Search::Place Search::PlaceOf(const Design& design) const {
  Place place;
  for (size_t i = given_.settings.size(); i < design.settings.size(); ++i) {
    place.push_back(std::llround(design.settings[i].value * kPerUnit));
  }
  return place;
}

Design Search::DesignAt(const Place& place) const {
  Design design = given_;
  for (size_t i = 0; i < place.size(); ++i) {
    const v1::Parameter* parameter = freedoms_[i].parameter;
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

void Search::ProposeGrid(const Place& corner, int64_t points_each_way) {
  const int64_t count = std::llround(std::pow(points_each_way, corner.size()));
  for (int64_t number = 0; number < count; ++number) {
    Place place = corner;
    int64_t digits = number;
    for (size_t i = place.size(); i-- > 0; digits /= points_each_way) {
      place[i] += digits % points_each_way * steps_[i];
    }
    Propose(place);
  }
}

}  // namespace mechc::cli::sweep
