#include "worker/replay.h"

#include <fmt/format.h>

#include "worker/checks/pinches.h"
#include "worker/flat/pass.h"
#include "worker/io/notices.h"
#include "worker/naming/roles.h"
#include "worker/naming/settling.h"
#include "worker/ops/ops.h"
#include "worker/query/placing.h"

namespace mechc::worker {
namespace {

void FinishBatch(Model& model) {
  if (auto* combining = std::get_if<Combining>(&model.batch)) Finish(*combining, model);
  if (auto* drilling = std::get_if<Drilling>(&model.batch)) Finish(*drilling, model);
  model.batch = std::monostate();
}

void Do(const part::Task& task, Model& model) {
  const Work work{task, *task.source, model.pieces[task.body], model};
  Announce(task.author().path);
  // A hole that joins a batch may have to wait for those before it, so it places itself.
  if (!std::holds_alternative<Drilling>(model.batch)) PlaceOnFaces(task.author(), model);
  std::visit([&](const auto& operation) { Apply(operation, work); }, work.step.operation);
  if (!std::holds_alternative<part::Blend>(work.step.operation)) work.piece.unblended.clear();
  if (!std::holds_alternative<std::monostate>(model.batch)) return;
  NameTheRest(work.piece.body, work.step);
  Settle(work.piece.body);
  model.ledger.Record(task.author(), model.pieces);
}

Replayed Checked(Model model) {
  Warnings& warnings = model.warnings;
  std::vector<Body> bodies;
  bodies.reserve(model.history.results.size());
  for (const size_t result : model.history.results)
    RejectPinches(bodies.emplace_back(model.pieces[result].body));
  for (const Workpiece& piece : model.pieces) WarnOfFilledHoles(piece.fills, piece.body, warnings);
  for (const auto& batch : model.booleans) WarnOfIdleTools(*batch, model);
  WarnOfIdleCopies(model.moved_copies, warnings);
  for (const Workpiece& piece : model.pieces) WarnOfIdleCopies(piece.copies, warnings);
  WarnOfPieces(model.history, bodies, warnings);
  return {std::move(bodies), model.ledger.changes(), std::move(warnings)};
}

}  // namespace

Cache::Start AfterFlatPass(Cache::Start start) {
  Announce(start.tasks.front().author().path);
  const auto [done, why, culprit] = flat::DoFirstTasks(start.tasks, start.model);
  start.done = done;
  if (culprit == nullptr) return start;
  try {
    TasksOf(start.model.history, part::kMostKernelCopies);
  } catch (const part::TooManyCopies& excess) {
    throw Rejected(excess.InWords(fmt::format(
        "to keep all patterns within {} copies; only a flat part may have more, and {} {}",
        part::kMostKernelCopies, culprit->author().path, why)));
  }
  return start;
}

Replayed Replay(Cache::Start start, Cache& cache, const ProgressTeller& progress) {
  Model& model = start.model;
  size_t place = 0;
  for (const part::Batch batch : BatchesOf(start.tasks)) {
    for (const part::Task& task : batch) {
      if (place++ < start.done) continue;
      if (&task == &batch.front()) FinishBatch(model);
      progress.Start(task);
      Do(task, model);
      cache.Keep(place - 1, model);
    }
  }
  FinishBatch(model);
  return Checked(std::move(model));
}

}  // namespace mechc::worker
