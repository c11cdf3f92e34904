#include "worker/replay.h"

#include "worker/checks/pinches.h"
#include "worker/io/notices.h"
#include "worker/ops/ops.h"
#include "worker/query/placing.h"

namespace mechc::worker {

Replayed Replay(part::History& history, Warnings& warnings) {
  const std::vector<part::Task> tasks = TasksOf(history);
  Model model{history, std::vector<Workpiece>(history.bodies.size()), warnings};
  for (const part::Batch batch : BatchesOf(tasks)) {
    const part::Task& first = batch.front();
    const Work work{batch, *first.source, model.pieces[first.body], model};
    Announce(first.author().path);
    PlaceOnFaces(first.author(), model);
    std::visit([&](const auto& operation) { Apply(operation, work); }, work.step.operation);
    if (!std::holds_alternative<part::Blend>(work.step.operation)) work.piece.unblended.clear();
    model.ledger.Record(first.author());
  }

  std::vector<Body> bodies;
  bodies.reserve(history.results.size());
  for (const size_t result : history.results)
    RejectPinches(bodies.emplace_back(model.pieces[result].body));
  for (const Workpiece& piece : model.pieces) WarnOfFilledHoles(piece.fills, piece.body, warnings);
  for (const Layers& layers : model.booleans)
    WarnOfIdleLayers(layers, history.steps_path, warnings);
  WarnOfIdleCopies(model.moved_copies, warnings);
  for (const Workpiece& piece : model.pieces) WarnOfIdleCopies(piece.copies, warnings);
  WarnOfPieces(history, bodies, warnings);
  return {std::move(bodies), model.ledger.changes()};
}

}  // namespace mechc::worker
