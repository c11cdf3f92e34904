// Adds, cuts and intersects a run of tools. A tool is a new solid, or another body.

#include <algorithm>

#include <fmt/format.h>

#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/extent.h"
#include "worker/naming/settling.h"
#include "worker/ops/repeat.h"
#include "worker/shapes/solid.h"

namespace mechc::worker {
namespace {

using part::Boolean;

void AppendCopies(const Copies& more, Copies& copies) {
  Append(more.authors, copies.authors);
  Append(more.bodies, copies.bodies);
}

// Intersecting with each copy in turn keeps what all the copies share.
Body SharedByCopies(const Copier& copier, const part::Task& task) {
  Body shared = CopyFor(task.instances.front(), copier);
  for (const part::Instance& instance : std::span(task.instances).subspan(1)) {
    const std::string& path = task.AuthorOf(instance).path;
    Announce(path);
    shared = Intersected(shared, CopyFor(instance, copier));
    if (shared.empty()) {
      throw Rejected(path, Reason::kEmptySolid,
                     "leaves nothing, since it intersects with copies that share no space");
    }
  }
  return shared;
}

Tool ToolOf(const part::Solid& solid, const part::Task& task, Model& model) {
  const part::Step& step = *task.source;
  const Body seed = task.has_original ? BuildSolid({step, task.body, model, model.warnings})
                                      : model.seeds[&step].body;
  model.seeds[&step].body = seed;
  const Copier copier = [&](const gp_Trsf& move) {
    return EndsOnBody(solid) ? BuildSolid({step, task.body, model, model.warnings, move})
                             : seed.Copy(move);
  };
  Tool tool{&task, solid.boolean, {task.has_original ? seed : Body()}};
  if (task.has_original) tool.parts = {{&step}, {seed}};
  if (solid.boolean == Boolean::kIntersect && !task.repeats.empty()) {
    tool.piece.body = SharedByCopies(copier, task);
  } else {
    AppendCopies(AddCopies(copier, {}, task, tool.piece), tool.parts);
  }
  return tool;
}

Tool ToolOf(const part::Combine& combine, const part::Task& task, Model& model) {
  Workpiece& other = model.pieces[combine.tool];
  Tool tool{&task, combine.boolean,
            combine.keeps_tool ? Workpiece{.body = other.body.Copy(), .hollows = other.hollows}
                               : std::exchange(other, {})};
  Body& body = tool.piece.body;
  for (const TopoDS_Face& face : FacesOf(body.shape()))
    body.EditLineage(face).ArriveBy(*task.source, combine.keeps_tool);
  tool.parts = {{task.source}, {body}};
  model.ledger.Record(*task.source, model.pieces);
  return tool;
}

using Tools = std::span<const std::shared_ptr<const Tool>>;

Tools WaitingIn(const Combining& batch) { return std::span(batch.tools).subspan(batch.used); }

bool CanShareBoolean(const Tool& tool, Tools waiting) {
  // A tool that meets an earlier one may find its work done already, and that must be seen.
  return std::ranges::all_of(waiting, [&](const auto& other) {
    return tool.boolean == other->boolean && tool.boolean != Boolean::kIntersect &&
           tool.bounds.IsOut(other->bounds);
  });
}

Body CombinedWith(const Body& body, Tools tools, std::string_view noun) {
  const std::vector<Body> run = Mapped(tools, [](const auto& tool) { return tool->piece.body; });
  if (body.empty()) return run.front();
  const Tool& last = *tools.back();
  Remainder result = last.boolean == Boolean::kCut ? Less(body, run)
                     : last.boolean == Boolean::kAdd
                         ? Remainder{United(body, run), {}}
                         : Remainder{Intersected(body, run.front()), {}};
  const auto rejected = [&](const Tool& tool, Reason reason, std::string_view what) {
    return Rejected(tool.path(), reason,
                    fmt::format("{}; it runs {}, and the {} before it {}", what,
                                InWords(tool.bounds), noun, InWords(TightBounds(body.shape()))));
  };
  if (result.idle) throw rejected(*tools[*result.idle], Reason::kTouchesNothing, "cuts nothing");
  if (result.body.empty()) throw rejected(last, Reason::kEmptySolid, "leaves nothing");
  return std::move(result.body);
}

// An intersect's copies narrow the body one after another, so only its original is told apart.
void RecordRun(const Body& stock, const Combining& batch, Model& model) {
  Copies parts;
  for (const auto& tool : WaitingIn(batch)) AppendCopies(tool->parts, parts);
  const Tool& tool = *batch.tools.back();
  if (tool.boolean != Boolean::kIntersect)
    return model.ledger.RecordShared(stock, tool.boolean, parts, batch.shares, model.pieces);
  const part::Task& task = *tool.task;
  const part::Step& last = task.AuthorOf(task.instances.back());
  model.ledger.Record(last, model.pieces);
  if (task.has_original && &last != task.source)
    model.ledger.Reassign(last, *task.source, stock, Intersected(stock, parts.bodies.front()));
}

void CombineWaiting(Combining& batch, Model& model) {
  const Tools waiting = WaitingIn(batch);
  if (waiting.empty()) return;
  Announce(waiting.back()->path());
  Body& body = model.pieces[batch.body].body;
  const Body stock = body;
  body = batch.result.Get([&] {
    Body result = CombinedWith(stock, waiting, model.history.steps_path);
    Settle(result);
    return result;
  });
  for (const auto& tool : waiting) {
    const part::Step& step = *tool->task->source;
    if (tool->boolean == Boolean::kCut && tool->task->has_original &&
        std::holds_alternative<part::Solid>(step.operation))
      WarnOfIdlePieces(tool->parts.bodies.front(), stock, step, model.warnings);
  }
  RecordRun(stock, batch, model);
  batch.used = batch.tools.size();
  batch.shares.clear();
}

// Notes where the body, or a tool that adds, may fill a hole in another of them.
void NoteFills(const Combining& batch, Workpiece& piece) {
  std::vector<Filler> fillers;
  if (!batch.start.body.empty())
    fillers.push_back({"the body that it joins", &batch.start.body, &batch.start.hollows});
  for (const auto& tool : batch.tools) {
    if (tool->boolean != Boolean::kAdd) continue;
    const bool has_copies = tool->task->has_original && !tool->task->repeats.empty();
    fillers.push_back({tool->path() + (has_copies ? " or a copy of it" : ""), &tool->piece.body,
                       &tool->piece.hollows});
    Append(tool->piece.fills, piece.fills);
    Append(tool->piece.hollows, piece.hollows);
  }
  Append(PossibleFills(fillers), piece.fills);
}

Warnings IdleLayersOf(const Combining& batch, std::string_view noun) {
  Layers layers;
  if (!batch.start.body.empty()) layers.push_back({nullptr, Boolean::kAdd, batch.start.body});
  for (const auto& tool : batch.tools)
    layers.push_back({tool->task, tool->boolean, tool->piece.body, tool->piece.copies});
  Warnings warnings;
  WarnOfIdleLayers(layers, noun, warnings);
  return warnings;
}

void Join(const auto& operation, const Work& work) {
  if (!std::holds_alternative<Combining>(work.model.batch)) {
    work.model.batch =
        Combining{work.task.body, {.body = work.piece.body, .hollows = work.piece.hollows}};
  }
  if (work.task.instances.empty()) return;
  auto& batch = std::get<Combining>(work.model.batch);
  Tool tool = ToolOf(operation, work.task, work.model);
  const bool starts_body = work.piece.body.empty();
  if (!starts_body) tool.bounds = TightBounds(tool.piece.body.shape());
  if (!CanShareBoolean(tool, WaitingIn(batch))) CombineWaiting(batch, work.model);
  batch.shares.resize(batch.shares.size() + tool.parts.bodies.size());
  batch.tools.push_back(std::make_shared<const Tool>(std::move(tool)));
  batch.result = {};
  batch.idle_layers = std::make_shared<Combining::Verdicts>();
  if (starts_body) CombineWaiting(batch, work.model);
}

}  // namespace

void Apply(const part::Solid& solid, const Work& work) { Join(solid, work); }
void Apply(const part::Combine& combine, const Work& work) { Join(combine, work); }

void Finish(Combining& batch, Model& model) {
  CombineWaiting(batch, model);
  NoteFills(batch, model.pieces[batch.body]);
  if (!batch.tools.empty()) model.booleans.push_back(std::make_shared<const Combining>(batch));
}

void WarnOfIdleTools(const Combining& batch, Model& model) {
  const auto copied =
      Mapped(batch.tools, [](const auto& tool) { return tool->task->is_copied_later; });
  const auto judge = [&] { return IdleLayersOf(batch, model.history.steps_path); };
  model.warnings.MergeFrom((*batch.idle_layers)[copied].Get(judge));
}

}  // namespace mechc::worker
