#include "core/section/custom/finish.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/geometry/thickness.h"
#include "core/section/custom/clearance.h"
#include "core/section/custom/corners.h"
#include "core/section/radii.h"

namespace mechc::custom {
namespace {

// A trial is the shape at one setting of its radii.
struct Trial {
  Corners::Settings settings;
  std::vector<Loop> loops;  // The rings' loops come first, then the channels.
  std::vector<std::vector<std::optional<Corners::Arc>>> arcs;  // They go by ring, then by edge.
  Clearance clearance{};
};

// A blame records the corner at which a radius is at fault, and why.
struct Blame {
  Point corner;
  Reason reason;
};

// The message is "`path` leaves `what` at (3, 4) but must leave at least 2 mm to meet `least`".
Violation TooThin(const std::string& path, std::string_view what, Point place, double thickness,
                  const Quantity& least) {
  Violation violation =
      FaultAt(path, Reason::kWallTooThin, fmt::format("leaves {}", what), place,
              fmt::format(" but must leave at least {} mm to meet {}", least.value, least.name));
  violation.value = thickness;
  violation.limit = {Bound::kMin, least.value};
  violation.unit = "mm";
  return violation;
}

class Finisher {
 public:
  Finisher(const Drawing& drawing, const SharpShape& sharp, const Specification& spec,
           const std::vector<Channel>& channels, const Checkpoint& checkpoint)
      : drawing_(drawing),
        rings_(sharp.rings),
        corners_(drawing, sharp, spec),
        channels_(ChannelLoops(spec.values, channels)),
        spec_(spec),
        checkpoint_(checkpoint) {}

  std::optional<FinishedShape> Finish(Rejection& rejection) const {
    const auto [settings, overruns] = corners_.Fit();
    const Trial asked = Try(settings);
    if (!overruns.empty()) {
      RejectOverruns(asked, overruns, rejection);
      return std::nullopt;
    }
    if (!asked.clearance.IsSound()) {
      RejectWhateverTheRadii(asked, rejection);
      if (rejection.empty()) RejectRadii(asked, Blamed(asked), rejection);
      if (rejection.empty()) RejectHoles(asked, asked, rejection);
      if (rejection.empty()) throw std::logic_error("a fault in a custom section has no cause");
      return std::nullopt;
    }
    const auto first_channel = asked.loops.begin() + static_cast<ptrdiff_t>(rings_.size());
    const Shape shape{asked.loops[0], {asked.loops.begin() + 1, first_channel}, channels_};
    return CheckFinsAndNecks(WithoutSlivers(shape, kNothingMm), asked.clearance.least_wall,
                             rejection);
  }

 private:
  Trial Try(const Corners::Settings& settings) const {
    auto [loops, arcs] = corners_.Round(settings);
    Trial trial{settings, std::move(loops), std::move(arcs)};
    trial.loops.insert(trial.loops.end(), channels_.begin(), channels_.end());
    const auto spandrel_of = [&](const EdgeTree::Item& item) -> std::optional<Spandrel> {
      const std::optional<Corners::Arc> arc = ArcOf(trial, item);
      if (!arc) return std::nullopt;
      return corners_.SpandrelOf(*arc, settings);
    };
    trial.clearance = MeasureClearance(trial.loops, rings_.size(), spec_.values[kMinWall],
                                       spandrel_of, checkpoint_);
    return trial;
  }

  std::optional<FinishedShape> CheckFinsAndNecks(Shape shape, double least_wall,
                                                 Rejection& rejection) const {
    const double min_feature = spec_.is_given[kMinFeature] ? spec_.values[kMinFeature] : 0;
    const std::optional<FinOrNeck> fin =
        ThinnestFinOrNeck(mechc::LoopsOf(shape), std::max(least_wall, min_feature), checkpoint_);
    const double thickness = fin ? fin->Thickness() : kNoDistance;
    if (!fin || thickness >= min_feature - kToleranceMm) {
      return FinishedShape{std::move(shape), std::min(thickness, least_wall)};
    }
    // A channel is a convex hole, so the loop is one of the rings.
    const Ring& ring = rings_.at(fin->loop);
    const size_t figure = std::max(DrawnBy(ring, fin->from), DrawnBy(ring, fin->to));
    const std::string what =
        fmt::format("a fin or a neck of {} mm", Printable({Bound::kMax, thickness}));
    rejection.Add(TooThin(drawing_.Path(figure), what, (fin->from + fin->to) / 2, thickness,
                          spec_.QuantityAt(kMinFeature)));
    return std::nullopt;
  }

  bool IsChannel(size_t loop) const { return loop >= rings_.size(); }

  std::optional<Corners::Arc> ArcOf(const Trial& trial, const EdgeTree::Item& item) const {
    return IsChannel(item.loop) ? std::nullopt : trial.arcs[item.loop][item.index];
  }

  std::string Path(size_t loop, Point place) const {
    return IsChannel(loop) ? ChannelPath(loop - rings_.size())
                           : drawing_.Path(DrawnBy(rings_[loop], place));
  }

  Violation Outside(size_t channel, Point place) const {
    return FaultAt(Path(channel, place), Reason::kChannelOutside, "is outside the material", place,
                   " but must lie wholly inside it");
  }

  Violation Thin(const Clash& clash) const {
    const Point place = NearestPlace(*clash.edge.edge, *clash.other.edge);
    const bool crosses = clash.distance < kNothingMm;
    if (crosses && IsChannel(clash.edge.loop) && !IsChannel(clash.other.loop)) {
      return Outside(clash.edge.loop, place);
    }
    const double wall = crosses ? 0 : clash.distance;
    const std::string what = fmt::format(
        "a wall of {} mm beside {}", Printable({Bound::kMax, wall}), Path(clash.other.loop, place));
    return TooThin(Path(clash.edge.loop, place), what, place, wall, spec_.QuantityAt(kMinWall));
  }

  // Returns, for each hole, its thinnest wall toward an earlier loop.
  static std::map<size_t, Clash> ThinnestWalls(const Trial& trial) {
    std::map<size_t, Clash> walls;
    for (Clash clash : trial.clearance.thin_walls) {
      if (clash.edge.loop < clash.other.loop) std::swap(clash.edge, clash.other);
      Clash& thinnest = walls.emplace(clash.edge.loop, clash).first->second;
      if (clash.distance < thinnest.distance) thinnest = clash;
    }
    return walls;
  }

  // Rejects the holes that are at fault in `judged`. The messages give their walls as in `asked`.
  void RejectHoles(const Trial& asked, const Trial& judged, Rejection& rejection) const {
    std::map<size_t, Point> outside;
    for (const auto& [loop, bore] : judged.clearance.strays) {
      outside.emplace(loop, bore.value_or(drawing_.channels[loop - rings_.size()].centre));
    }
    const std::map<size_t, Clash> as_asked = ThinnestWalls(asked);
    const std::map<size_t, Clash> walls = ThinnestWalls(judged);
    for (size_t loop = 1; loop < judged.loops.size(); ++loop) {
      const auto wall = walls.find(loop);
      const bool crosses = wall != walls.end() && wall->second.distance < kNothingMm;
      if (wall == walls.end() && !outside.contains(loop)) continue;
      if (rejection.is_full()) {
        rejection.CountOmitted(1);
      } else if (outside.contains(loop) && !crosses) {
        rejection.Add(Outside(loop, outside.at(loop)));
      } else {
        rejection.Add(Thin(as_asked.contains(loop) ? as_asked.at(loop) : wall->second));
      }
    }
  }

  void RejectWhateverTheRadii(const Trial& asked, Rejection& rejection) const {
    RejectHoles(asked, Try(corners_.WithoutConvex(asked.settings)), rejection);
  }

  // The result is keyed by input. A concave arc adds material, so it never causes a thin wall.
  std::map<size_t, Blame> Blamed(const Trial& trial) const {
    std::map<size_t, Blame> blamed;
    const auto blame = [&](const EdgeTree::Item& item, Reason reason) {
      if (const auto arc = ArcOf(trial, item)) blamed.insert({arc->input, {arc->at, reason}});
    };
    for (const EdgeTree::Item& arc : trial.clearance.touches) blame(arc, Reason::kRadiusDoesNotFit);
    for (const Clash& clash : trial.clearance.thin_walls) {
      if (clash.edge.edge->sweep > 0) blame(clash.edge, Reason::kWallTooThin);
    }
    for (const EdgeTree::Item& arc : trial.clearance.overcutting_arcs)
      blame(arc, Reason::kWallTooThin);
    return blamed;
  }

  void RejectRadii(const Trial& asked, const std::map<size_t, Blame>& inputs,
                   Rejection& rejection) const {
    // Each limit takes some 25 trials of the whole shape, so a large shape gets few of them.
    constexpr size_t kEdgesPerRejection = 5000;
    size_t edges = 0;
    for (const Loop& loop : asked.loops) edges += loop.size();
    const size_t most = std::clamp<size_t>(kEdgesPerRejection / edges, 1, Rejection::kCapacity);

    size_t sought = 0;
    for (const auto& entry : inputs) {
      if (++sought > most) {
        rejection.CountOmitted(1);
        continue;
      }
      const size_t input = entry.first;
      Blame blame = entry.second;  // After the search, this is the fault that sets the limit.
      const double limit = LargestThatPasses(asked.settings[input], [&](double radius) {
        Corners::Settings settings = asked.settings;
        settings[input] = radius;
        const std::map<size_t, Blame> blamed = Blamed(Try(settings));
        if (blamed.contains(input)) blame = blamed.at(input);
        return !blamed.contains(input);
      });
      const std::string purpose =
          blame.reason == Reason::kWallTooThin
              ? fmt::format("to keep a wall {} mm thick by the corner", spec_.values[kMinWall])
              : std::string(Corners::kToKeepFromCrossing);
      corners_.Reject(input, blame.reason, limit, purpose, blame.corner, rejection);
    }
  }

  // A radius that is cut down to fit its side may still cause a fault, and then has a lower limit.
  void RejectOverruns(const Trial& fitted, const std::vector<Corners::Overrun>& overruns,
                      Rejection& rejection) const {
    Rejection whatever_the_radii;
    if (!fitted.clearance.IsSound()) RejectWhateverTheRadii(fitted, whatever_the_radii);
    std::map<size_t, Blame> blamed;
    if (whatever_the_radii.empty()) blamed = Blamed(fitted);

    std::map<size_t, Blame> still_too_large;
    for (const Corners::Overrun& overrun : overruns) {
      if (blamed.contains(overrun.input)) {
        still_too_large.insert(blamed.extract(overrun.input));
      } else {
        corners_.Reject(overrun, fitted.settings[overrun.input], rejection);
      }
    }
    RejectRadii(fitted, still_too_large, rejection);
  }

  const Drawing& drawing_;
  const std::vector<Ring>& rings_;
  Corners corners_;
  std::vector<Loop> channels_;
  const Specification& spec_;
  const Checkpoint& checkpoint_;
};

}  // namespace

std::optional<FinishedShape> Finish(const Drawing& drawing, const SharpShape& sharp,
                                    const Specification& spec, const std::vector<Channel>& channels,
                                    Rejection& rejection, const Checkpoint& checkpoint) {
  return Finisher(drawing, sharp, spec, channels, checkpoint).Finish(rejection);
}

}  // namespace mechc::custom
