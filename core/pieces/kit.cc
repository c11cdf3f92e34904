#include "core/pieces/kit.h"

#include <map>
#include <queue>
#include <ranges>

#include <fmt/format.h>

#include "core/pieces/feet.h"
#include "core/pieces/keyed.h"
#include "core/pieces/layout.h"

namespace mechc::pieces {
namespace {

using frame::Beam;
using frame::Culprit;
using frame::Model;

// Members are cut to a whole number of these, so that nearly equal ones are alike.
constexpr double kLengthStepsPerMm = 100;
constexpr double kSignatureSlack = 0.01;

std::vector<size_t> AssemblyOrder(const Model& model) {
  const auto height_of = [&](size_t beam) {
    const auto [start, end] = model.beams[beam].nodes;
    return std::pair(model.nodes[start].place.z + model.nodes[end].place.z, beam);
  };
  std::priority_queue<std::pair<double, size_t>, std::vector<std::pair<double, size_t>>,
                      std::greater<>>
      next;
  std::vector<bool> is_seen(model.beams.size());
  const auto offer = [&](size_t beam) {
    if (!is_seen[beam]) next.push(height_of(beam));
    is_seen[beam] = true;
  };
  offer(std::ranges::min(std::views::iota(size_t{0}, model.beams.size()), {}, height_of));
  std::vector<size_t> order;
  while (!next.empty()) {
    order.push_back(next.top().second);
    next.pop();
    for (const size_t node : model.beams[order.back()].nodes)
      std::ranges::for_each(model.nodes[node].beams, offer);
  }
  return order;
}

double CutLength(const Model& model, const SocketLayout& layout, size_t beam) {
  double length = model.beams[beam].length;
  for (const size_t end : {0, 1}) {
    const Port& port = layout.PortOf(model, beam, end);
    length -= port.setback + port.socket->seat();
  }
  return std::round(length * kLengthStepsPerMm) / kLengthStepsPerMm;
}

// Names the member that needs the tallest bed, so that the limit does for all.
void CheckHeightOfBed(const Model& model, const SocketLayout& layout, double height,
                      Rejection& rejection) {
  const auto least_for = [&](size_t beam) {
    const frame::CrossSection& section = model.SectionOf(model.beams[beam]);
    const Socket& socket = *layout.PortOf(model, beam, 0).socket;
    return section.is_stock ? 0
                            : KeyedEnds(section.member.value(), model.clearance_mm)
                                  .LeastHeightFor(CutLength(model, layout, beam),
                                                  socket.mouth() - socket.seat());
  };
  const size_t worst =
      std::ranges::max(std::views::iota(size_t{0}, model.beams.size()), {}, least_for);
  if (height > least_for(worst) - kToleranceMm) return;
  const Culprit culprit = Culprit::OfBeam(model, worst);
  rejection.Add(culprit.Past(
      "bed_mm.z", height, "mm", Reason::kLargerThanBed, {Bound::kMin, least_for(worst)},
      fmt::format("to leave each piece of {} room for its bell", culprit.words)));
}

class KitMaker {
 public:
  KitMaker(const Model& model, const SocketLayout& layout, const Bed& bed, Rejection& rejection)
      : model_(model),
        layout_(layout),
        bed_(bed),
        rejection_(rejection),
        joint_uses_(model.nodes.size()) {
    kit_.node_masses_g.resize(model.nodes.size());
  }

  void AddJoint(size_t node) {
    const std::vector<Port>& ports = layout_.ports[node];
    const double signature = Joint::Signature(ports);
    std::optional<Joint::Match> match;
    auto known = joints_.lower_bound(signature - kSignatureSlack);
    for (; known != joints_.end() && known->first < signature + kSignatureSlack; ++known) {
      match = known->second.first.MatchWith(ports);
      if (match) break;
    }
    if (!match) {
      const Joint joint(ports);
      match = joint.MatchWith(ports);
      known = joints_.emplace(
          signature, std::pair(joint, Add(joint.AsPiece(bed_), Culprit::OfNode(model_, node))));
    }
    const Piece& piece = Use(known->second.second, model_.nodes[node].id, "", match.value().place);
    kit_.node_masses_g[node] += piece.MassG();
    joint_uses_[node] = {piece.label, match.value().ports};
    const Port& last = ports.back();
    if (last.has_flange) foot_screws_ += kScrewsPerFoot;
    if (!last.socket) kit_.feet.push_back({node, last.axes.z, last.setback + last.Length()});
  }

  void AddBeam(size_t index) {
    const Beam& beam = model_.beams[index];
    const Port& start = layout_.PortOf(model_, index, 0);
    AssemblyStep step{.beam = index, .opening = start.axes.y, .travel = start.socket->Travel()};
    for (const size_t end : {0, 1}) step.ends.at(end) = AddLid(index, end);
    const double room = beam.length - step.ends[0].setback - step.ends[1].setback;
    const double length = CutLength(model_, layout_, index);
    const frame::CrossSection& section = model_.SectionOf(beam);
    const Point axis = section.stiffness.centroid;
    const Axes place =
        frame::MovedTo(beam.axes, {-axis.x, -axis.y, step.ends[0].setback + (room - length) / 2});

    const double mass_g = AddShell(place, length, step) + AddStraps(place, length, step);
    for (const size_t node : beam.nodes)
      kit_.node_masses_g[node] += (mass_g - section.mass_g_per_mm.value() * beam.length) / 2;
    kit_.assembly.push_back(std::move(step));
  }

  Kit Finish() && {
    const auto reach = [&](double sign) {
      const auto along = [&](Xyz axis) { return sign * ReachOfPorts(layout_.ports, axis * sign); };
      return Xyz{along(frame::kWorld.x), along(frame::kWorld.y), along(frame::kWorld.z)};
    };
    kit_.min = reach(-1);
    kit_.max = reach(1);
    for (std::vector<Piece>& of_kind : by_kind_)
      std::ranges::move(of_kind, std::back_inserter(kit_.pieces));
    kit_.hardware = {{kLidScrew, model_.beams.size() * 2 * kScrewsPerLid},
                     {kFootScrew, foot_screws_},
                     {"splices to glue, with epoxy", splices_},
                     {"straps to glue along their length, with epoxy", bonded_straps_}};
    std::erase_if(kit_.hardware, [](const Hardware& item) { return item.count == 0; });
    return std::move(kit_);
  }

 private:
  struct PieceId {
    Piece::Kind kind;
    size_t place;
  };

  // Returns the piece that `pieces` has under the key, which is made if there is none yet.
  PieceId Once(auto& pieces, const auto& key, const Culprit& culprit, const auto& make) {
    const auto [entry, is_new] = pieces.try_emplace(key);
    if (is_new) entry->second = Add(make(), culprit);
    return entry->second;
  }

  PieceId Add(Piece piece, const Culprit& culprit) {
    std::vector<Piece>& of_kind = by_kind_.at(piece.kind);
    piece.label = fmt::format("{}{}", std::string_view("MJLSB")[piece.kind], of_kind.size() + 1);
    piece.culprit = culprit;
    CheckFit(piece, bed_, rejection_);
    of_kind.push_back(std::move(piece));
    return {of_kind.back().kind, of_kind.size() - 1};
  }

  const Piece& Use(PieceId id, const std::string& owner, std::string_view detail,
                   const Axes& place) {
    Piece& piece = by_kind_.at(id.kind)[id.place];
    piece.uses.push_back({owner, fmt::format("{} {}{}", piece.label, owner, detail), place});
    if (++use_count_ == kMostUses + 1) {
      rejection_.Add(frame::Fault(
          "members", Reason::kTooIntricate,
          fmt::format("make over {} pieces and straps; use fewer, or a taller bed", kMostUses)));
    }
    return piece;
  }

  AssemblyStep::End AddLid(size_t beam, size_t end) {
    const size_t node = model_.beams[beam].nodes.at(end);
    const Port& port = layout_.PortOf(model_, beam, end);
    auto like = std::ranges::find_if(
        lids_, [&](const auto& lid) { return lid.first->HasLidLike(*port.socket); });
    if (like == lids_.end()) {
      like = lids_.emplace(like, port.socket.get(),
                           Add(port.socket->Lid(bed_), Culprit::OfBeam(model_, beam)));
    }
    const Piece& lid =
        Use(like->second, model_.nodes[node].id, " over " + model_.beams[beam].id, port.Back());
    kit_.node_masses_g[node] += lid.MassG();
    const auto& [joint, ports] = joint_uses_[node];
    return {joint, lid.label, ports[layout_.seatings[beam].ports.at(end)] + 1,
            port.setback + port.socket->seat()};
  }

  // Each of the next two returns the mass that it has added.
  double AddShell(const Axes& place, double length, AssemblyStep& step) {
    const Beam& beam = model_.beams[step.beam];
    const Member& member = model_.SectionOf(beam).member.value();
    const Culprit culprit = Culprit::OfBeam(model_, step.beam);
    const KeyedEnds ends(member, model_.clearance_mm);
    const bool is_stock = model_.SectionOf(beam).is_stock;
    const int count = bed_ && !is_stock ? ends.CountFor(length, bed_->z) : 1;
    const double pitch = length / count;
    splices_ += count - 1;
    double mass_g = 0;
    for (int i = 0; i < count; ++i) {
      const bool has_bell = i + 1 < count;
      const PieceId id = Once(shells_, std::tuple(beam.section, pitch, has_bell), culprit, [&] {
        return is_stock ? StockPiece(member, length) : ends.PieceOf(pitch, has_bell, bed_);
      });
      const Piece& piece =
          Use(id, beam.id, count == 1 ? "" : fmt::format(" {} of {}", i + 1, count),
              frame::MovedTo(place, {0, 0, i * pitch}));
      step.pieces.push_back(piece.label);
      mass_g += piece.MassG();
    }
    return mass_g;
  }

  double AddStraps(const Axes& place, double length, AssemblyStep& step) {
    const Beam& beam = model_.beams[step.beam];
    const frame::CrossSection& section = model_.SectionOf(beam);
    const Member& member = section.member.value();
    const Culprit culprit = Culprit::OfBeam(model_, step.beam);
    double mass_g = 0;
    for (const auto& [channel, toward, reach] : layout_.seatings[step.beam].hooks) {
      const Axes axes =
          frame::AxesAlong(frame::PointFrom(place, {channel.centre.x, channel.centre.y, 0}),
                           frame::DirectionFrom(place, toward), place.z);
      for (int layer = 0; layer < member.section.report.bundle_count; ++layer) {
        const PieceId id =
            Once(straps_, std::tuple(beam.section, length, reach, layer), culprit,
                 [&, hook = reach] { return StrapPiece(member, length, hook, layer); });
        const Piece& strap =
            Use(id, beam.id, fmt::format(" strap {}", step.straps.size() + 1), axes);
        step.straps.push_back(strap.label);
        mass_g += strap.MassG();
      }
    }
    if (section.has_bonded_straps) bonded_straps_ += step.straps.size();
    return mass_g;
  }

  const Model& model_;
  const SocketLayout& layout_;
  const Bed& bed_;
  Rejection& rejection_;
  Kit kit_;
  std::array<std::vector<Piece>, Piece::kStock + 1> by_kind_;

  std::multimap<double, std::pair<Joint, PieceId>> joints_;  // They are kept by their signatures.
  // Each node has its joint's label, and the place of each of its ports among the joint's.
  std::vector<std::pair<std::string, std::vector<size_t>>> joint_uses_;
  std::vector<std::pair<const Socket*, PieceId>> lids_;
  std::map<std::tuple<size_t, double, bool>, PieceId> shells_;
  std::map<std::tuple<size_t, double, double, int>, PieceId> straps_;
  size_t use_count_ = 0, foot_screws_ = 0, splices_ = 0, bonded_straps_ = 0;
};

}  // namespace

std::optional<Kit> KitFor(const Model& model, const Bed& bed, const Checkpoint& checkpoint,
                          std::vector<Violation>& warnings, Rejection& rejection) {
  const std::optional<SocketLayout> layout = LayOut(model, checkpoint, rejection);
  if (!layout) return std::nullopt;
  if (bed) CheckHeightOfBed(model, *layout, bed->z, rejection);
  KitMaker maker(model, *layout, bed, rejection);
  for (size_t node = 0; node < model.nodes.size(); ++node) {
    checkpoint();
    maker.AddJoint(node);
    if (model.nodes[node].support != frame::Support::kNone && layout->ports[node].back().socket) {
      warnings.push_back(
          Culprit::OfNode(model, node)
              .Fault(Reason::kNoFoot,
                     "is analysed as supported, but its joint has no foot, since its members leave "
                     "no side free for one; hold it some other way"));
    }
  }
  for (const size_t beam : AssemblyOrder(model)) {
    checkpoint();
    if (!rejection.empty()) break;
    maker.AddBeam(beam);
  }
  return rejection.empty() ? std::optional(std::move(maker).Finish()) : std::nullopt;
}

}  // namespace mechc::pieces
