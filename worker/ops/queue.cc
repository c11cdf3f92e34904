#include "worker/ops/queue.h"

#include <algorithm>

#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/box_tree.h"
#include "worker/kernel/cells.h"
#include "worker/kernel/extent.h"
#include "worker/naming/settling.h"

namespace mechc::worker {
namespace {

using part::Boolean;

// One boolean splits each tool by all that it meets, so a cut waits with no more than this many.
constexpr ptrdiff_t kMostCutsMet = 3;

std::vector<Body> BodiesOf(const Tool& tool) {
  return tool.is_hole() ? tool.parts.bodies : std::vector{tool.piece.body};
}

Copies PartsOfAll(const Tools& tools) {
  Copies parts;
  for (const auto& tool : tools) {
    Append(tool->parts.authors, parts.authors);
    Append(tool->parts.bodies, parts.bodies);
  }
  return parts;
}

ptrdiff_t CountMet(const Tool& tool, const Tools& others) {
  return std::ranges::count_if(others, [&](const auto& other) { return Meet(tool, *other); });
}

// Each of a cut's separate pieces, such as letters, is judged against the body just before it.
bool HasPiecesToJudge(const Tool& tool) {
  return tool.boolean == Boolean::kCut && tool.task->has_original &&
         std::holds_alternative<part::Solid>(tool.task->source->operation) &&
         tool.parts.bodies.front().shape().NbChildren() > 1;
}

bool CanWait(const Tool& tool, const Tools& waiting) {
  if (tool.boolean == Boolean::kIntersect) return false;
  const bool may_overlap = tool.boolean == Boolean::kCut && !HasPiecesToJudge(tool);
  ptrdiff_t met = 0;
  return std::ranges::all_of(waiting, [&](const auto& other) {
    return !Meet(tool, *other) ||
           (may_overlap && other->boolean == Boolean::kCut && ++met <= kMostCutsMet);
  });
}

// Returns what these solids of the tools changed, if the result can tell.
std::optional<double> ChangeIn(const Remainder& result, const TopoDS_Shape& solids) {
  if (result.cells)
    return UnlessUnsound([&] { return result.cells->ChangeBy(solids); }).value_or(std::nullopt);
  double change = 0;
  for (const TopoDS_Shape& solid : PartsOf(solids, TopAbs_SOLID)) {
    if (!result.removed || !result.removed->IsBound(solid)) return std::nullopt;
    change -= result.removed->Find(solid);
  }
  return change;
}

// The ledger keeps the change by each step in the share of its last part, and works out any that is
// missing.
std::vector<Once<double>> SharesOf(const Copies& parts, const Remainder& result) {
  std::vector<Once<double>> shares(parts.bodies.size());
  Shapes own;
  // The later copies of an intersect have no parts.
  for (size_t i = 0; i < shares.size() && parts.authors[i] != parts.authors.back(); ++i) {
    own.push_back(parts.bodies[i].shape());
    if (parts.authors[i + 1] == parts.authors[i]) continue;
    const std::optional<double> change = ChangeIn(result, Together(std::exchange(own, {})));
    if (change) shares[i].Get([&] { return change.value(); });
  }
  return shares;
}

// `idle` is a place among the bodies of all the tools.
void RejectIdle(size_t idle, const Tools& tools, const Body& stock) {
  for (const auto& tool : tools) {
    const size_t count = BodiesOf(*tool).size();
    if (idle < count) throw tool->rejection(idle, stock);
    idle -= count;
  }
}

// The tools must all add or all cut, or be one that intersects. The result is not yet settled.
Run RunOf(const Tools& tools, const Body& stock, bool may_overlap) {
  const Tool& last = *tools.back();
  Announce(last.is_hole() ? last.task->source->path : last.path());
  std::vector<Body> bodies;
  for (const auto& tool : tools) Append(BodiesOf(*tool), bodies);
  Remainder result = stock.empty()                   ? Remainder{bodies.front()}
                     : last.boolean == Boolean::kCut ? Less(stock, bodies)
                     : last.boolean == Boolean::kAdd
                         ? Plus(stock, bodies)
                         : Remainder{Intersected(stock, bodies.front())};
  if (result.idle) RejectIdle(*result.idle, tools, stock);
  if (result.body.empty()) throw last.rejection(std::nullopt, stock);
  if (may_overlap && !(result.cells && result.cells->CutAsInTurn()))
    throw Unsound("its cuts may differ in turn");
  return {tools, stock, result.body, SharesOf(PartsOfAll(tools), result)};
}

// Returns runs of neighbours that are of one kind, and lie apart.
std::vector<Tools> InTurn(const Tools& tools) {
  std::vector<Tools> turns;
  for (const auto& tool : tools) {
    const Tool* before = turns.empty() ? nullptr : turns.back().back().get();
    if (before == nullptr || before->boolean != tool->boolean ||
        before->is_hole() != tool->is_hole() || CountMet(*tool, turns.back()) > 0)
      turns.emplace_back();
    turns.back().push_back(tool);
  }
  return turns;
}

// The cuts go first, so that one which leaves nothing is seen. The faces are settled once, since
// the pieces of a face are then named in the order of the steps.
std::vector<Run> SharedRuns(const Tools& tools, Body body) {
  std::vector<Run> runs;
  for (const Boolean boolean : {Boolean::kCut, Boolean::kAdd}) {
    Tools alike;
    bool may_overlap = false;
    for (const auto& tool : tools) {
      if (tool->boolean != boolean) continue;
      may_overlap = may_overlap || CountMet(*tool, alike) > 0;
      alike.push_back(tool);
    }
    if (!alike.empty()) body = runs.emplace_back(RunOf(alike, body, may_overlap)).result;
  }
  Settle(runs.back().result);
  return runs;
}

std::vector<Run> RunsOf(const Tools& tools, Body body) {
  const std::vector<Tools> turns = InTurn(tools);
  const size_t notes = ConstructedSteps().size();
  try {
    const auto shared = [&] { return SharedRuns(tools, body); };
    // A note would blame the last step for what the kernel found hard in any of them.
    if (auto runs = turns.size() > 1 ? UnlessUnsound(shared) : std::nullopt;
        runs && ConstructedSteps().size() == notes)
      return *std::move(runs);
  } catch (const Rejected&) {  // NOLINT(bugprone-empty-catch): The turns find the first at fault.
  }
  ConstructedSteps().resize(notes);
  std::vector<Run> runs;
  for (const Tools& turn : turns) {
    Settle(runs.emplace_back(RunOf(turn, body, /*may_overlap=*/false)).result);
    body = runs.back().result;
  }
  return runs;
}

// An intersect's copies narrow the body one after another, so only its original is told apart.
void Record(const Run& run, Model& model) {
  const Copies parts = PartsOfAll(run.tools);
  const Tool& tool = *run.tools.back();
  if (tool.boolean != Boolean::kIntersect)
    return model.ledger.RecordShared(run.stock, tool.boolean, parts, run.shares, model.pieces);
  const part::Task& task = *tool.task;
  const part::Step& last = task.AuthorOf(task.instances.back());
  model.ledger.Record(last, model.pieces);
  if (task.has_original && &last != task.source) {
    model.ledger.Reassign(last, *task.source, run.stock,
                          Intersected(run.stock, parts.bodies.front()));
  }
}

}  // namespace

Tool Measured(Tool tool) {
  for (const Body& body : BodiesOf(tool)) {
    for (const TopoDS_Shape& solid : PartsOf(body.shape(), TopAbs_SOLID))
      tool.bounds.Add(tool.boxes.emplace_back(TightBounds(solid)));
  }
  return tool;
}

bool Meet(const Tool& one, const Tool& other) {
  constexpr size_t kFewBoxes = 16;
  if (one.bounds.IsOut(other.bounds)) return false;
  std::optional<BoxTree> tree;
  if (std::min(one.boxes.size(), other.boxes.size()) > kFewBoxes) tree.emplace(other.boxes);
  return std::ranges::any_of(one.boxes, [&](const Bnd_Box& box) {
    if (tree) return !tree->Meeting(box).empty();
    return std::ranges::any_of(other.boxes, [&](const Bnd_Box& each) { return !box.IsOut(each); });
  });
}

void Enqueue(const std::shared_ptr<const Tool>& tool, Model& model) {
  Queue& queue = model.queue;
  if (!queue.tools.empty() && !CanWait(*tool, queue.tools)) ApplyQueue(model);
  queue.tools.push_back(tool);
  queue.runs = {};
  if (tool->boolean == Boolean::kAdd) queue.added.Add(tool->bounds);
  if (tool->boolean == Boolean::kIntersect || model.pieces[queue.body].body.empty())
    ApplyQueue(model);
}

void ApplyQueue(Model& model) {
  const Queue queue = std::exchange(model.queue, {model.queue.body});
  if (queue.tools.empty()) return;
  Body& body = model.pieces[queue.body].body;
  for (const Run& run : queue.runs.Get([&] { return RunsOf(queue.tools, body); })) {
    body = run.result;
    for (const auto& tool : run.tools) {
      if (HasPiecesToJudge(*tool))
        WarnOfIdlePieces(tool->parts.bodies.front(), run.stock, *tool->task->source,
                         model.warnings);
    }
    Record(run, model);
  }
}

}  // namespace mechc::worker
