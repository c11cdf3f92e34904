#include "worker/replay.h"

#include "worker/checks/kernel_limits.h"
#include "worker/checks/pinches.h"
#include "worker/flat/pass.h"
#include "worker/io/notices.h"
#include "worker/naming/roles.h"
#include "worker/naming/settling.h"
#include "worker/ops/foresight.h"
#include "worker/ops/ops.h"
#include "worker/ops/queue.h"
#include "worker/query/placing.h"

namespace mechc::worker {
namespace {

bool HasTool(const part::Step& step) {
  return std::holds_alternative<part::Solid>(step.operation) ||
         std::holds_alternative<part::Combine>(step.operation) ||
         std::holds_alternative<part::Hole>(step.operation);
}

void Do(const part::Task& task, Model& model) {
  const Work work{task, *task.source, model.pieces[task.body], model};
  const bool has_tool = HasTool(work.step);
  if (!has_tool || task.body != model.queue.body ||
      (!model.queue.tools.empty() && MayChangeTool(task, model)))
    ApplyQueue(model);
  model.queue.body = task.body;
  Announce(task.author().path);
  try {
    // A new hole may have to wait for the tools before it, so it places itself.
    if (!std::holds_alternative<part::Hole>(task.author().operation))
      PlaceOnFaces(task.author(), model);
    std::visit([&](const auto& operation) { Apply(operation, work); }, work.step.operation);
  } catch (const Rejected&) {
    ApplyQueue(model);  // The fault of an earlier step comes first.
    throw;
  }
  if (!std::holds_alternative<part::Blend>(work.step.operation)) work.piece.unblended.clear();
  if (has_tool) return;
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
  const auto [done, obstacle] = flat::DoFirstTasks(start.tasks, start.model);
  start.done = done;
  if (obstacle) CheckKernelLimits(start.model.history, *obstacle);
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
  ApplyQueue(model);
  return Checked(std::move(model));
}

}  // namespace mechc::worker
