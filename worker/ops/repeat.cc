#include "worker/ops/repeat.h"

#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/transforms.h"

namespace mechc::worker {
namespace {

// Notes where other copies may fill the holes of the first copy or of the last. Those two stand
// for the rest of a regular pattern, since to judge every pair would take far longer than to unite
// them.
void NoteFillsByCopies(const Copies& copies, size_t holes_before, size_t holes_each,
                       Workpiece& piece) {
  if (piece.hollows.empty()) return;
  const auto boxes = Mapped(copies.bodies, [](const Body& b) { return LooseBounds(b.shape()); });
  const auto note = [&](std::span<const Hollow> hollows, std::span<const Bnd_Box> others) {
    Append(PossibleFills(hollows, copies.authors.back()->path, piece.body.shape(), others),
           piece.fills);
  };
  note(std::span(piece.hollows).first(holes_before), std::span(boxes).subspan(1));
  note(std::span(piece.hollows).last(holes_each), std::span(boxes).first(boxes.size() - 1));
}

}  // namespace

Body CopyFor(const part::Instance& instance, const Copier& copier) {
  Body body = copier(TransformOf(instance));
  body.CountAsCopy(instance);
  return body;
}

Copies AddCopies(const Copier& copier, const std::vector<Hollow>& hollows, const part::Task& task,
                 Workpiece& piece) {
  if (task.repeats.empty()) return {};
  const part::Step& first = *task.repeats.front();
  Announce(first.path);
  const size_t holes_before = piece.hollows.size();
  Copies copies;
  for (const part::Instance& instance : task.instances) {
    if (instance.empty()) continue;
    copies.authors.push_back(&task.AuthorOf(instance));
    copies.bodies.push_back(CopyFor(instance, copier));
    for (const Hollow& hollow : hollows)
      piece.hollows.emplace_back(hollow).place.PreMultiply(TransformOf(instance));
  }
  Copies added = copies;
  if (!piece.body.empty()) {
    copies.authors.insert(copies.authors.begin(), &first);
    copies.bodies.insert(copies.bodies.begin(), piece.body);
  }
  if (added.bodies.empty()) return added;
  const double volume_before = piece.body.rough_volume();
  piece.body = UnionOf(copies.bodies);
  if (copies.bodies.size() == 1) return added;
  if (piece.body.rough_volume() < volume_before * (1 + kSameVolumeShare)) {
    throw Rejected(first.path, Reason::kTouchesNothing,
                   "puts every copy on the original, so it adds nothing");
  }
  NoteFillsByCopies(copies, holes_before, hollows.size(), piece);
  piece.copies.push_back(std::move(copies));
  return added;
}

void Apply(const part::Repeat& /*repeat*/, const Work& work) {
  const part::Task& task = work.task;
  Workpiece& seed = work.model.seeds[&work.step];
  if (task.has_original) seed = {.body = work.piece.body, .hollows = work.piece.hollows};
  const Body stock = work.piece.body;
  const Copies added = AddCopies([&](const gp_Trsf& move) { return seed.body.Copy(move); },
                                 seed.hollows, task, work.piece);
  if (added.bodies.empty()) return;
  work.model.ledger.RecordShared(stock, part::Boolean::kAdd, added,
                                 std::vector<Once<double>>(added.bodies.size()), work.model.pieces);
}

}  // namespace mechc::worker
