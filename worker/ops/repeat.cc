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

void AddCopies(const Workpiece& seed, const part::Task& task, Workpiece& piece) {
  if (task.repeats.empty()) return;
  const part::Step& first = *task.repeats.front();
  Announce(first.path);
  const size_t holes_before = piece.hollows.size();
  Copies copies;
  if (!piece.body.empty()) copies = {{&first}, {piece.body}};
  for (const part::Instance& instance : task.instances) {
    if (instance.empty()) continue;
    const gp_Trsf transform = TransformOf(instance);
    copies.authors.push_back(&task.AuthorOf(instance));
    copies.bodies.push_back(seed.body.Copy(transform));
    for (const Hollow& hollow : seed.hollows)
      piece.hollows.emplace_back(hollow).place.PreMultiply(transform);
  }
  if (copies.bodies.empty()) return;
  const double volume_before = piece.body.rough_volume();
  piece.body = UnionOf(copies.bodies);
  if (copies.bodies.size() == 1) return;
  if (piece.body.rough_volume() < volume_before * (1 + kSameVolumeShare)) {
    throw Rejected(first.path, Reason::kTouchesNothing,
                   "puts every copy on the original, so it adds nothing");
  }
  NoteFillsByCopies(copies, holes_before, seed.hollows.size(), piece);
  piece.copies.push_back(std::move(copies));
}

void Apply(const part::Repeat& /*repeat*/, const Work& work) {
  const part::Task& task = work.batch.front();
  Workpiece& seed = work.model.seeds[&work.step];
  if (task.has_original) seed = {.body = work.piece.body, .hollows = work.piece.hollows};
  AddCopies(seed, task, work.piece);
}

}  // namespace mechc::worker
