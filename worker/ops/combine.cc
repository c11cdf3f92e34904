// Adds, cuts and intersects a run of tools. A tool is a new solid, or another body.

#include <algorithm>

#include <fmt/format.h>

#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/extent.h"
#include "worker/ops/queue.h"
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

Rejected RejectionOf(const std::string& path, bool is_idle, const Bnd_Box& bounds,
                     const Body& stock, std::string_view noun) {
  return {
      path, is_idle ? Reason::kTouchesNothing : Reason::kEmptySolid,
      fmt::format("{} nothing; it runs {}, and the {} before it {}", is_idle ? "cuts" : "leaves",
                  InWords(bounds), noun, InWords(TightBounds(stock.shape())))};
}

// Notes where the body, or a tool that adds, may fill a hole in another of them.
void NoteFills(const Combining& batch, Workpiece& piece) {
  std::vector<Filler> fillers;
  const std::string own = "the body that it joins";
  if (!batch.start.body.empty()) fillers.push_back({own, &batch.start.body, &batch.start.hollows});
  const std::vector<Hollow> none;
  const auto is_drilled = [](const auto& tool) { return !tool->piece.hollows.empty(); };
  for (const auto& tool : std::ranges::any_of(batch.tools, is_drilled) ? batch.earlier : Tools()) {
    if (tool->boolean == Boolean::kAdd) fillers.push_back({own, &tool->piece.body, &none});
  }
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
  for (const auto& tool : batch.earlier) {
    if (std::ranges::none_of(batch.tools, [&](const auto& own) {
          return own->boolean == Boolean::kIntersect || Meet(*own, *tool);
        }))
      continue;
    for (const Body& body : tool->parts.bodies) layers.push_back({nullptr, tool->boolean, body});
  }
  for (const auto& tool : batch.tools)
    layers.push_back({tool->task, tool->boolean, tool->piece.body, tool->piece.copies});
  Warnings warnings;
  WarnOfIdleLayers(layers, noun, warnings);
  return warnings;
}

void Join(const auto& operation, const Work& work) {
  Model& model = work.model;
  if (!model.batch) {
    model.batch = {work.task.body,
                   {.body = work.piece.body, .hollows = work.piece.hollows},
                   model.queue.tools};
  }
  if (work.task.instances.empty()) return;
  Tool tool = ToolOf(operation, work.task, model);
  if (!work.piece.body.empty()) tool = Measured(std::move(tool));
  tool.rejection = [path = tool.path(), bounds = tool.bounds, noun = model.history.steps_path](
                       std::optional<size_t> idle, const Body& stock) {
    return RejectionOf(path, idle.has_value(), bounds, stock, noun);
  };
  Combining& batch = model.batch.value();
  batch.idle_layers = std::make_shared<Combining::Verdicts>();
  Enqueue(batch.tools.emplace_back(std::make_shared<const Tool>(std::move(tool))), model);
}

}  // namespace

void Apply(const part::Solid& solid, const Work& work) { Join(solid, work); }
void Apply(const part::Combine& combine, const Work& work) { Join(combine, work); }

void FinishBatch(Model& model) {
  std::optional<Combining> batch = std::exchange(model.batch, std::nullopt);
  if (!batch || batch->tools.empty()) return;
  NoteFills(*batch, model.pieces[batch->body]);
  model.booleans.push_back(std::make_shared<const Combining>(*std::move(batch)));
}

void WarnOfIdleTools(const Combining& batch, Model& model) {
  const auto copied =
      Mapped(batch.tools, [](const auto& tool) { return tool->task->is_copied_later; });
  const auto judge = [&] { return IdleLayersOf(batch, model.history.steps_path); };
  model.warnings.MergeFrom((*batch.idle_layers)[copied].Get(judge));
}

}  // namespace mechc::worker
