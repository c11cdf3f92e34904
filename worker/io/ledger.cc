#include "worker/io/ledger.h"

#include <algorithm>

#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/box_tree.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/integrals.h"

namespace mechc::worker {
namespace {

double VolumeOf(const TopoDS_Shape& solids) { return MassPropertiesOf(solids).volume; }

// Returns the volume that the tools add to the stock or cut from it, besides what `earlier` do.
double ChangeBy(std::span<const Body> tools, const std::vector<Body>& earlier, const Body& stock,
                const Bnd_Box& stock_bounds, part::Boolean boolean) {
  Body own = UnionOf(tools);
  if (!earlier.empty()) own = Less(own, earlier).body;
  const bool may_meet =
      !own.empty() && !stock.empty() && Overlap(TightBounds(own.shape()), stock_bounds);
  const double shared = may_meet ? VolumeOf(Intersected(stock, own).shape()) : 0;
  return (boolean == part::Boolean::kAdd ? VolumeOf(own.shape()) : 0) - shared;
}

// Returns the same volume as ChangeBy, by applying the tools to the whole stock. That is slower,
// but gives the kernel other booleans to try.
double ChangeByApplying(std::span<const Body> tools, const std::vector<Body>& earlier,
                        const Body& stock, part::Boolean boolean) {
  const auto applied = [boolean](const Body& body, std::span<const Body> more) {
    const bool adds = boolean == part::Boolean::kAdd;
    if (more.empty()) return body;
    if (body.empty()) return adds ? UnionOf(more) : body;
    return adds ? United(body, {UnionOf(more)}) : Less(body, {UnionOf(more)}).body;
  };
  const Body before = applied(stock, earlier);
  return VolumeOf(applied(before, tools).shape()) - VolumeOf(before.shape());
}

}  // namespace

void Ledger::Record(const part::Step& step, const std::vector<Workpiece>& pieces) {
  entries_.resize(pieces.size(), {Body().shape()});
  const auto is_recorded = [](const Entry& entry, const Workpiece& piece) {
    return entry.shape.IsSame(piece.body.shape()) ||
           (piece.body.empty() && entry.shape.NbChildren() == 0);
  };
  if (std::ranges::equal(entries_, pieces, is_recorded)) return;

  double total = 0;
  for (size_t i = 0; i < entries_.size(); ++i) {
    Entry& entry = entries_[i];
    total += entry.volume.Get([&] { return VolumeOf(entry.shape); });
    if (!is_recorded(entry, pieces[i])) entry = {pieces[i].body.shape()};
  }
  changes_.by_path[changes_.last_path] += total - std::exchange(total_, total);
  changes_.last_path = step.path;
}

void Ledger::RecordAll(const std::map<const part::Step*, double>& changes,
                       const std::vector<Workpiece>& pieces) {
  const part::Step& last = *changes.rbegin()->first;
  Record(last, pieces);
  for (const auto& [step, change] : changes) {
    changes_.by_path[step->path] += change;
    changes_.by_path[last.path] -= change;
  }
}

void Ledger::Reassign(const part::Step& from, const part::Step& to, const Body& before,
                      const Body& after) {
  const double change = VolumeOf(after.shape()) - VolumeOf(before.shape());
  changes_.by_path[to.path] += change;
  changes_.by_path[from.path] -= change;
}

void Ledger::RecordShared(const Body& stock, part::Boolean boolean, const Copies& tools,
                          const std::vector<Once<double>>& shares,
                          const std::vector<Workpiece>& pieces) {
  const part::Step& last = *tools.authors.back();
  Record(last, pieces);
  if (tools.authors.front() == &last) return;
  const auto boxes =
      Mapped(tools.bodies, [](const Body& tool) { return TightBounds(tool.shape()); });
  const Bnd_Box stock_bounds = LooseBounds(stock.shape());
  const BoxTree tree(boxes);
  for (size_t first = 0, end = 0; tools.authors[first] != &last; first = end) {
    Bnd_Box reach;
    for (; tools.authors[end] == tools.authors[first]; ++end) reach.Add(boxes[end]);
    std::vector<Body> earlier;
    for (const size_t i : tree.Meeting(reach)) {
      if (i < first && Overlap(boxes[i], reach)) earlier.push_back(tools.bodies[i]);
    }
    const auto own = std::span(tools.bodies).subspan(first, end - first);
    const double change = shares.at(end - 1).Get([&] {
      const auto quick =
          UnlessUnsound([&] { return ChangeBy(own, earlier, stock, stock_bounds, boolean); });
      return quick ? *quick : ChangeByApplying(own, earlier, stock, boolean);
    });
    changes_.by_path[tools.authors[first]->path] += change;
    changes_.by_path[last.path] -= change;
  }
}

}  // namespace mechc::worker
