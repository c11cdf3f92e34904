// Adds, cuts and intersects a run of tools. A tool is a new solid, or another body.

#include <algorithm>

#include <fmt/format.h>

#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/extent.h"
#include "worker/ops/repeat.h"
#include "worker/shapes/solid.h"

namespace mechc::worker {
namespace {

using part::Boolean;

struct Tool {
  const part::Task* task;
  Boolean boolean;
  Workpiece piece;
  Copies parts{};  // These are the original and the copies that were united to make it.

  const std::string& path() const { return task->author().path; }
};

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
  const Body seed =
      task.has_original ? BuildSolid({step, task.body, model}) : model.seeds[&step].body;
  if (task.is_copied_later) model.seeds[&step].body = seed;
  const Copier copier = [&](const gp_Trsf& move) {
    return EndsOnBody(solid) ? BuildSolid({step, task.body, model, move}) : seed.Copy(move);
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
  tool.parts = {{task.source}, {tool.piece.body}};
  model.ledger.Record(*task.source);
  return tool;
}

// Returns the leading tools that can share one boolean.
std::vector<Body> LeadingRun(std::span<const Tool> tools) {
  const Boolean boolean = tools.front().boolean;
  std::vector<Body> run;
  std::vector<Bnd_Box> boxes;
  for (const Tool& tool : tools) {
    if (tool.boolean != boolean || (boolean == Boolean::kIntersect && !run.empty())) break;
    // A tool that meets an earlier one may find its work done already, and that must be seen.
    const Bnd_Box box = TightBounds(tool.piece.body.shape());
    if (std::ranges::any_of(boxes, [&](const Bnd_Box& other) { return !box.IsOut(other); })) break;
    boxes.push_back(box);
    run.push_back(tool.piece.body);
  }
  return run;
}

// Combines the leading tools that can share one boolean. Returns how many it used.
size_t CombineRun(Body& body, std::span<const Tool> tools, std::string_view noun) {
  if (body.empty()) {
    body = tools.front().piece.body;
    return 1;
  }
  const std::vector<Body> run = LeadingRun(tools);
  const Tool& last = tools[run.size() - 1];
  Announce(last.path());
  Remainder result = last.boolean == Boolean::kCut ? Less(body, run)
                     : last.boolean == Boolean::kAdd
                         ? Remainder{United(body, run), {}}
                         : Remainder{Intersected(body, run.front()), {}};
  const auto rejected = [&](const Tool& tool, Reason reason, std::string_view what) {
    return Rejected(tool.path(), reason,
                    fmt::format("{}; it runs {}, and the {} before it {}", what,
                                InWords(TightBounds(tool.piece.body.shape())), noun,
                                InWords(TightBounds(body.shape()))));
  };
  if (result.idle) throw rejected(tools[*result.idle], Reason::kTouchesNothing, "cuts nothing");
  if (result.body.empty()) throw rejected(last, Reason::kEmptySolid, "leaves nothing");
  body = std::move(result.body);
  return run.size();
}

// An intersect's copies narrow the body one after another, so only its original is told apart.
void RecordRun(const Body& stock, std::span<const Tool> run, Ledger& ledger) {
  Copies parts;
  for (const Tool& tool : run) AppendCopies(tool.parts, parts);
  const part::Task& task = *run.back().task;
  if (run.back().boolean != Boolean::kIntersect)
    return ledger.RecordShared(stock, run.back().boolean, parts);
  const part::Step& last = task.AuthorOf(task.instances.back());
  ledger.Record(last);
  if (task.has_original && &last != task.source)
    ledger.Reassign(last, *task.source, stock, Intersected(stock, parts.bodies.front()));
}

// Notes where the body, or a tool that adds, may fill a hole in another of them.
void NoteFills(const std::vector<Tool>& tools, Workpiece& piece) {
  std::vector<Filler> fillers;
  if (!piece.body.empty())
    fillers.push_back({"the body that it joins", &piece.body, &piece.hollows});
  for (const Tool& tool : tools) {
    if (tool.boolean != Boolean::kAdd) continue;
    const bool has_copies = tool.task->has_original && !tool.task->repeats.empty();
    fillers.push_back({tool.path() + (has_copies ? " or a copy of it" : ""), &tool.piece.body,
                       &tool.piece.hollows});
    Append(tool.piece.fills, piece.fills);
  }
  Append(PossibleFills(fillers), piece.fills);
  for (const Tool& tool : tools) {
    if (tool.boolean == Boolean::kAdd) Append(tool.piece.hollows, piece.hollows);
  }
}

void CombineAll(const Work& work) {
  std::vector<Tool> tools;
  for (const part::Task& task : work.batch) {
    if (task.instances.empty()) continue;
    Announce(task.author().path);
    const part::Operation& operation = task.source->operation;
    const auto* solid = std::get_if<part::Solid>(&operation);
    tools.push_back(solid != nullptr
                        ? ToolOf(*solid, task, work.model)
                        : ToolOf(std::get<part::Combine>(operation), task, work.model));
  }
  Body& body = work.piece.body;
  NoteFills(tools, work.piece);
  Layers& layers = work.model.booleans.emplace_back();
  if (!body.empty()) layers.push_back({nullptr, Boolean::kAdd, body});
  for (const Tool& tool : tools)
    layers.push_back({tool.task, tool.boolean, tool.piece.body, tool.piece.copies});
  for (std::span<const Tool> rest = tools; !rest.empty();) {
    const Body stock = body;
    const size_t count = CombineRun(body, rest, work.model.history.steps_path);
    for (const Tool& tool : rest.first(count)) {
      const part::Step& step = *tool.task->source;
      if (tool.boolean == Boolean::kCut && tool.task->has_original &&
          std::holds_alternative<part::Solid>(step.operation))
        WarnOfIdlePieces(tool.parts.bodies.front(), stock, step, work.model.warnings);
    }
    RecordRun(stock, rest.first(count), work.model.ledger);
    rest = rest.subspan(count);
  }
}

}  // namespace

void Apply(const part::Solid& /*solid*/, const Work& work) { CombineAll(work); }
void Apply(const part::Combine& /*combine*/, const Work& work) { CombineAll(work); }

}  // namespace mechc::worker
