#include "core/pieces/layout.h"

#include <bitset>
#include <map>

#include <fmt/format.h>

#include "core/pieces/clashes.h"
#include "core/pieces/feet.h"

namespace mechc::pieces {
namespace {

using frame::Beam;
using frame::Culprit;
using frame::Model;

constexpr std::array<Point, 4> kOpenings{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};
using Openings = std::bitset<kOpenings.size()>;

// This much of a member lies bare between the mouths of its two sockets.
constexpr double kBetweenSocketsMm = 2;

void CheckAngles(const Model& model, size_t node, Rejection& rejection) {
  const std::vector<size_t>& beams = model.nodes[node].beams;
  if (beams.size() > kMostMembersAtNode) {
    const Culprit culprit = Culprit::OfNode(model, node);
    rejection.Add(culprit.Past("the number of members at " + culprit.words,
                               static_cast<double>(beams.size()), "", Reason::kOutOfRange,
                               {Bound::kMax, kMostMembersAtNode}, "for one joint"));
    return;
  }
  for (size_t i = 0; i < beams.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      const Xyz one = model.beams[beams[i]].DirectionFrom(node);
      const Xyz other = model.beams[beams[j]].DirectionFrom(node);
      const double angle = Degrees(std::atan2(one.Cross(other).Length(), one.Dot(other)));
      if (angle > kLeastAngleDeg - kNothingMm) continue;
      const Culprit culprit = Culprit::OfBeam(model, beams[i]);
      rejection.Add(culprit.Past(
          fmt::format("the angle between {} and {} at {}", culprit.words,
                      Culprit::OfBeam(model, beams[j]).words, Culprit::OfNode(model, node).words),
          angle, "deg", Reason::kAngleTooSharp, {Bound::kMin, kLeastAngleDeg},
          "for a joint to hold both"));
    }
  }
}

// Designs each socket once, and keeps like ones as one object.
class SocketShelf {
 public:
  // The sockets at the start and the end of a member, and the hooks that they are for.
  struct Pair {
    std::array<std::shared_ptr<const Socket>, 2> sockets;
    std::vector<Hook> hooks;
  };

  explicit SocketShelf(const Model& model) : model_(model) {}

  const std::optional<Pair>& For(size_t section, size_t opening) {
    const auto [entry, is_new] = pairs_.try_emplace({section, opening});
    if (!is_new) return entry->second;
    const auto design = [&](bool is_at_end) {
      return Socket::For(model_.sections[section], kOpenings.at(opening), is_at_end,
                         model_.clearance_mm);
    };
    if (const std::optional<Socket> start = design(false))
      entry->second = {{Shared(*start), Shared(design(true).value())}, start->hooks()};
    return entry->second;
  }

 private:
  std::shared_ptr<const Socket> Shared(const Socket& socket) {
    const auto like =
        std::ranges::find_if(all_, [&](const auto& each) { return each->IsLike(socket); });
    return like != all_.end() ? *like : all_.emplace_back(std::make_shared<const Socket>(socket));
  }

  const Model& model_;
  std::map<std::pair<size_t, size_t>, std::optional<Pair>> pairs_;
  std::vector<std::shared_ptr<const Socket>> all_;
};

class Planner {
 public:
  Planner(const Model& model, const Checkpoint& checkpoint, Rejection& rejection)
      : model_(model),
        checkpoint_(checkpoint),
        rejection_(rejection),
        shelf_(model),
        blocked_(model.beams.size()),
        chosen_(model.beams.size()) {
    for (const frame::Node& node : model.nodes)
      middle_ = middle_ + node.place * (1 / static_cast<double>(model.nodes.size()));
  }

  // A member whose way in is blocked tries its next best way, until it has none left.
  std::optional<SocketLayout> Run() {
    for (;;) {
      SocketLayout layout = Attempt();
      if (rejection_.empty()) CheckLengths(layout);
      if (!rejection_.empty()) return std::nullopt;
      const std::vector<Clash> clashes = ClashesIn(model_, layout, checkpoint_);
      if (clashes.empty()) return layout;
      for (const Clash& clash : clashes) {
        if (clash.blocked_beam) blocked_[*clash.blocked_beam].set(chosen_[*clash.blocked_beam]);
        if (!clash.blocked_beam || Usable(*clash.blocked_beam).none())
          rejection_.Add(clash.violation);
      }
      if (!rejection_.empty()) return std::nullopt;
    }
  }

 private:
  Openings Usable(size_t beam) {
    Openings usable = ~blocked_[beam];
    for (size_t i = 0; i < kOpenings.size(); ++i) {
      if (usable[i] && !shelf_.For(model_.beams[beam].section, i)) usable.reset(i);
    }
    return usable;
  }

  // A member is best laid in from a side with no neighbour that leans over it, since that would
  // have to be set further back. Next, it is best laid in from above, and then from outside.
  // A tie goes the same way round the frame each time, so that more joints are alike.
  double CostOf(const Beam& beam, Point opening) const {
    const Xyz way = frame::DirectionFrom(beam.axes, opening);
    const Xyz outward = beam.axes.origin + beam.axes.z * (beam.length / 2) - middle_;
    const Xyz liked = outward + frame::kUp.Cross(outward) * 0.01;
    double cost = -1e-3 * way.z - 1e-4 * way.Dot(liked) / (liked.Length() + 1);
    for (const size_t node : beam.nodes) {
      if (model_.nodes[node].support != frame::Support::kNone) cost += std::max(0.0, -way.z);
      for (const size_t other : model_.nodes[node].beams) {
        const Xyz leaving = model_.beams[other].DirectionFrom(node);
        if (leaving.Dot(beam.DirectionFrom(node)) > part::kParallelAngle)
          cost += std::max(0.0, way.Dot(leaving));
      }
    }
    return std::round(cost / kToleranceMm);
  }

  void Seat(size_t index, SocketLayout& layout) {
    const Beam& beam = model_.beams[index];
    const Openings usable = Usable(index);
    if (usable.none()) {
      rejection_.Add(frame::Fault(model_.SectionOf(beam).path, Reason::kCannotBeMade,
                                  "has straps whose ends cannot all be bent out past the shell "
                                  "without covering each other; move its channels apart, or "
                                  "nearer to its outline"));
      return;
    }
    chosen_[index] = std::ranges::min(
        {size_t{0}, size_t{1}, size_t{2}, size_t{3}}, {},
        [&](size_t i) { return usable[i] ? CostOf(beam, kOpenings.at(i)) : kUnbounded; });
    const auto& [sockets, hooks] = shelf_.For(beam.section, chosen_[index]).value();
    SocketLayout::Seating seating{kOpenings.at(chosen_[index]), {}, hooks};
    for (const size_t end : {0, 1}) {
      const size_t node = beam.nodes.at(end);
      seating.ports.at(end) = layout.ports[node].size();
      layout.ports[node].push_back(
          {frame::AxesAlong(model_.nodes[node].place,
                            frame::DirectionFrom(beam.axes, seating.opening),
                            beam.DirectionFrom(node)),
           sockets.at(end)->block(), sockets.at(end)});
    }
    layout.seatings.push_back(std::move(seating));
  }

  SocketLayout Attempt() {
    SocketLayout layout{std::vector<std::vector<Port>>(model_.nodes.size()), {}};
    for (size_t i = 0; i < model_.beams.size() && rejection_.empty(); ++i) {
      checkpoint_();
      Seat(i, layout);
    }
    if (!rejection_.empty()) return layout;
    AddFeet(model_, layout.ports, rejection_);
    for (std::vector<Port>& ports : layout.ports) SetBack(ports);
    LevelFeet(model_, layout.ports);
    return layout;
  }

  void CheckLengths(const SocketLayout& layout) {
    for (size_t i = 0; i < model_.beams.size(); ++i) {
      double least = kBetweenSocketsMm;
      for (const size_t end : {0, 1}) {
        const Port& port = layout.PortOf(model_, i, end);
        least += port.setback + port.Length();
      }
      const double length = model_.beams[i].length;
      const bool is_short = length < least - kToleranceMm;
      if (!is_short && length <= kLengthParameter.max) continue;
      const Culprit culprit = Culprit::OfBeam(model_, i);
      rejection_.Add(culprit.Past(
          "the length of " + culprit.words, length, "mm",
          is_short ? Reason::kSizeTooSmall : Reason::kOutOfRange,
          is_short ? Limit{Bound::kMin, least} : Limit{Bound::kMax, kLengthParameter.max},
          is_short ? "to leave room for the joints at its ends" : "to be made"));
    }
  }

  const Model& model_;
  const Checkpoint& checkpoint_;
  Rejection& rejection_;
  SocketShelf shelf_;
  Xyz middle_;
  std::vector<Openings> blocked_;
  std::vector<size_t> chosen_;
};

}  // namespace

std::optional<SocketLayout> LayOut(const Model& model, const Checkpoint& checkpoint,
                                   Rejection& rejection) {
  for (size_t node = 0; node < model.nodes.size(); ++node) CheckAngles(model, node, rejection);
  return rejection.empty() ? Planner(model, checkpoint, rejection).Run() : std::nullopt;
}

}  // namespace mechc::pieces
