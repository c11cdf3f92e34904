#include "worker/flat/stacking.h"

#include "core/history/ids.h"
#include "worker/flat/countersinks.h"
#include "worker/flat/declined.h"
#include "worker/flat/heights.h"
#include "worker/flat/settling.h"
#include "worker/kernel/shapes.h"
#include "worker/kernel/transforms.h"

namespace mechc::worker::flat {
namespace {

// The wedges of some countersinks, which are material that a stack leaves out.
struct Wedges {
  Blocks around{};
  double volume = 0;
  size_t count = 0;
};

// A body while its recipe is followed.
struct Pile {
  Stack stack;
  gp_Trsf to_plan;
  bool is_original;  // A copy of a body is made again in its own place, and is not accounted for.
  double volume = 0;
  Blocks drilled{};  // Its holes have cleared this space.
  Space hollow{};    // This is the same space.
  std::vector<Blocks> copies{};
  Wedges wedges{};
  Space reserved{};  // This is the space around those wedges.
  std::vector<Effect> batch{};
  std::map<const part::Step*, double> lifts{};  // These steps have found their seats.
};

// A shape in one of its places.
struct Tool {
  std::vector<Operand> parts;  // A counterbore is one, and the rest of its hole another.
  Blocks drilled{};
  std::vector<Blocks> copies{};
  double volume = 0;  // This is set if it is a body that is used up.
  Wedges wedges{};
  const part::Step* author = nullptr;
  gp_Pnt place{};  // This is the origin of the shape's own axes, in the plan.
};

// Does the work, and blames one copy for any decline that no other is blamed for.
auto BlamingCopy(const part::Step* author, const gp_Pnt& place, const auto& work) try {
  return work();
} catch (Declined& declined) {
  if (declined.author == nullptr) {
    declined.author = author;
    declined.place = place;
  }
  throw;
}

Blocks BlocksOf(const Operand& solid) {
  return Mapped(solid.slabs, [](const auto& each) { return Block{each.first, each.second}; });
}

class Stacker {
 public:
  Stacker(const Arrangement& map, std::vector<Face>& faces, Accounts& accounts)
      : map_(map), faces_(faces), accounts_(accounts) {}

  Pile Follow(const Recipe& recipe, const gp_Trsf& to_plan, bool is_original) {
    Pile pile{{map_, faces_}, to_plan, is_original};
    const part::Task* batch = nullptr;
    for (const Action* action : recipe) {
      if (std::exchange(batch, action->batch) != action->batch) EndBatch(pile);
      Blaming(*action->task, [&] { Do(*action, pile); });
    }
    EndBatch(pile);
    return pile;
  }

 private:
  // Where a shape is wanted.
  struct Site {
    const part::Step& step;
    const part::Instance& instance;
    gp_Trsf to_plan;  // This takes the shape's own axes there.
    const Pile& pile;
    const FoundSeat* seat;  // This is set only for the original.
  };

  void EndBatch(Pile& pile) {
    std::ranges::move(IdleAmong(std::exchange(pile.batch, {})), std::back_inserter(accounts_.idle));
  }

  // All of a task's holes find their depth before any is cut.
  std::vector<Tool> ToolsOf(const Action& action, Pile& pile) {
    const Shape& shape = *action.shape;
    const part::Step& step = *action.task->source;
    std::optional<FoundSeat> found;
    if (action.task->has_original && shape.seat) {
      found = Find(*shape.seat, pile.stack, pile.to_plan);
      pile.lifts[&step] = found->lift;
    }
    const FoundSeat* seat = found ? &*found : nullptr;
    if (action.task->has_original && shape.guess && pile.is_original)
      CheckGuess(*shape.guess, seat, pile.stack, pile.to_plan);
    const gp_Trsf lift = Shift({0, 0, shape.seat ? pile.lifts.at(&step) : 0});
    return Mapped(action.places, [&](const Action::Place& place) {
      const Site site{step, *place.instance, pile.to_plan * place.move * shape.place * lift, pile,
                      place.instance->empty() ? seat : nullptr};
      const part::Step* author = &action.task->AuthorOf(*place.instance);
      const gp_Pnt origin(site.to_plan.TranslationPart());
      Tool tool = BlamingCopy(author, origin, [&] {
        return std::visit([&](const auto& form) { return ToolOf(form, site); }, shape.form);
      });
      tool.author = author;
      tool.place = origin;
      return tool;
    });
  }

  void Do(const Action& action, Pile& pile) {
    const part::Task& task = *action.task;
    const bool drills = std::holds_alternative<Drill>(action.shape->form);
    const bool copies_body = std::holds_alternative<part::Repeat>(task.source->operation);
    if (copies_body) pile.copies.push_back(BlocksOf(pile.stack.AsOperand()));
    std::vector<Tool> tools = ToolsOf(action, pile);
    const auto combine = [&](const Tool& tool) {
      return BlamingCopy(tool.author, tool.place, [&] { return Combine(tool, action.adds, pile); });
    };
    Effect effect{&task, action.adds};
    effect.changes = tools.size() == 1 || drills || copies_body
                         ? Mapped(tools, combine)
                         : CombineAsOne(tools, action.adds, pile);
    for (size_t i = 0; i < tools.size(); ++i) {
      Tool& tool = tools[i];
      const Blocks& changed = effect.changes[i];
      if (changed.empty() && (!action.adds || copies_body))
        BlamingCopy(tool.author, tool.place, [] { throw Declined(kNoEffect); });
      const double change = VolumeOf(changed) * (action.adds ? 1 : -1) + tool.wedges.volume;
      pile.volume += change;
      if (pile.is_original) accounts_.volume_changes[tool.author] += change - tool.volume;
      if (drills || action.adds) NoteDrilled(drills ? changed : tool.drilled, pile);
      if (!drills) Append(BlocksOf(tool.parts.front()), effect.reach);
      effect.copies = std::move(tool.copies);
    }
    if (pile.volume < kApartMm) throw Declined("leaves nothing");
    Settle(pile.stack, pile.to_plan.IsNegative());
    if (copies_body) Append(effect.changes, pile.copies);
    if (!drills && !copies_body && pile.is_original) pile.batch.push_back(std::move(effect));
  }

  static Blocks Combine(const Tool& tool, bool adds, Pile& pile) {
    const auto is_filled = [&](const Block& hole) {
      return AnyOverlaps(pile.stack.ColumnOver(hole.cell), hole.span);
    };
    const auto fills = [&](const auto& slab) {
      return pile.hollow.Meets({slab.first, slab.second});
    };
    if (adds && (std::ranges::any_of(tool.drilled, is_filled) ||
                 std::ranges::any_of(tool.parts.front().slabs, fills))) {
      throw Declined("fills a hole");
    }
    const auto meets_wedge = [&](const auto& slab) {
      return pile.reserved.Meets({slab.first, slab.second});
    };
    Blocks changed;
    for (const Operand& part : tool.parts) {
      if (std::ranges::any_of(part.slabs, meets_wedge)) throw Declined(kBrokenCountersink);
      Append(pile.stack.Combine(part, adds), changed);
    }
    pile.reserved.Add(tool.wedges.around);
    Append(tool.wedges.around, pile.wedges.around);
    pile.wedges.volume += tool.wedges.volume;
    pile.wedges.count += tool.wedges.count;
    return changed;
  }

  // The copies of a solid are united first, so their faces merge even where the body hides that.
  // Returns what each changes, besides what those before it do.
  std::vector<Blocks> CombineAsOne(const std::vector<Tool>& copies, bool adds, Pile& pile) {
    Stack united(map_, faces_);
    const std::vector<Blocks> shares = Mapped(copies, [&](const Tool& copy) {
      return united.Combine(copy.parts.front(), /*adds=*/true);
    });
    united.Regroup();
    Space changed;
    changed.Add(Combine({{united.AsOperand()}}, adds, pile));
    return Mapped(shares, [&](const Blocks& share) { return changed.Within(share); });
  }

  static void NoteDrilled(const Blocks& blocks, Pile& pile) {
    Append(blocks, pile.drilled);
    pile.hollow.Add(blocks);
  }

  double VolumeOf(const Blocks& blocks) const {
    double volume = 0;
    for (const auto& [cell, span] : blocks)
      volume += map_.cells[cell].moments.area * (span.high - span.low);
    return volume;
  }

  size_t NewFace(std::string_view role, const Site& site) {
    Lineage& lineage = faces_.emplace_back().lineage;
    lineage.Credit(site.step);
    lineage.ids = {part::FaceId(site.step, role)};
    lineage.CountAsCopy(site.instance);
    return faces_.size() - 1;
  }

  // The span and the roles of its ends are on the shape's own z.
  Operand Upon(const Footprint& footprint, const Figure& figure, Span own,
               std::array<std::string_view, 2> ends, const Site& site) {
    const Plumb plumb(site.to_plan);
    if (plumb.sense < 0) std::swap(ends[0], ends[1]);
    const Span rough = plumb.InPlan(own);
    const Span span{levels_.At(rough.low), levels_.At(rough.high)};
    // No face is left at an end that is infinitely far.
    const Slab slab{span, std::isinf(span.low) ? kNone : NewFace(ends[0], site),
                    std::isinf(span.high) ? kNone : NewFace(ends[1], site)};
    const size_t first_side = faces_.size();
    for (const std::string& role : figure.roles) NewFace(role, site);
    Operand prism;
    for (const size_t cell : footprint.cells) prism.slabs.emplace_back(cell, slab);
    for (const auto& [border, edge] : footprint.rim)
      prism.walls.emplace_back(border, Wall{span, first_side + figure.sides[edge]});
    std::ranges::sort(prism.walls, {}, &std::pair<size_t, Wall>::first);
    return prism;
  }

  Tool ToolOf(const Prism& prism, const Site& site) {
    Span own{prism.low, prism.high};
    if (prism.until) {
      const FoundSeat end = Find(*prism.until, site.pile.stack, site.pile.to_plan);
      (std::isinf(own.low) ? own.low : own.high) = Plumb(site.to_plan).Own(end.height);
      if (own.high - own.low < 2 * part::kLeastSizeMm) throw Declined("never reaches its face");
    }
    return {{Upon(map_.footprints.at(used_++), prism.figure, own, {prism.low_role, prism.high_role},
                  site)}};
  }

  Tool ToolOf(const Drill& drill, const Site& site) {
    const auto& hole = std::get<part::Hole>(site.step.operation);
    const Footprint& wall = map_.footprints.at(used_++);
    const Footprint& mouth = drill.mouth ? map_.footprints.at(used_++) : wall;
    if (site.seat != nullptr &&
        std::ranges::find_first_of(mouth.cells, site.seat->cells) == mouth.cells.end()) {
      throw Declined("is a hole that lies off its face");
    }
    const Plumb plumb(site.to_plan);
    const Bore bore = BoreOf(site.step, plumb, wall, site.pile.stack);
    if (drill.axial_height)
      CheckAxialHeight(*drill.axial_height, hole, bore, plumb, mouth, site.pile.stack);
    Tool tool;
    double top = bore.start;
    if (drill.mouth) {
      top = bore.entry - hole.MouthDepth();
      tool.parts.push_back(Upon(mouth, *drill.mouth, {top, bore.start}, {"seat", "start"}, site));
    }
    if (hole.countersink) {
      const Span rough = plumb.InPlan(Span{top, bore.entry});
      const Span span{levels_.At(rough.low), levels_.At(rough.high)};
      tool.wedges = {.volume = VolumeOfWedge(hole), .count = 1};
      for (const size_t cell : mouth.cells) {
        if (std::ranges::count(wall.cells, cell) > 0) continue;
        if (!Without(std::array{span}, site.pile.stack.ColumnOver(cell)).empty())
          throw Declined(kBrokenCountersink);
        tool.wedges.around.push_back({cell, span});
      }
    }
    tool.parts.push_back(Upon(wall, drill.wall, {bore.bottom, top}, {"floor", "start"}, site));
    return tool;
  }

  Tool ToolOf(const Recipe& recipe, const Site& site) {
    const auto* combine = std::get_if<part::Combine>(&site.step.operation);
    const bool is_used_up = combine != nullptr && !combine->keeps_tool;
    Pile body = Follow(recipe, site.to_plan, is_used_up && site.pile.is_original);
    for (const Patchwork& face : body.stack.AllFaces()) {
      Lineage& lineage = faces_[face.face].lineage;
      lineage.CountAsCopy(site.instance);
      if (combine != nullptr) lineage.ArriveBy(site.step, combine->keeps_tool);
    }
    Tool tool{{body.stack.AsOperand()}, std::move(body.drilled)};
    tool.wedges = std::move(body.wedges);
    if (is_used_up) {
      tool.copies = std::move(body.copies);
      tool.volume = body.volume;
    }
    return tool;
  }

  const Arrangement& map_;
  std::vector<Face>& faces_;
  Accounts& accounts_;
  Levels levels_;
  size_t used_ = 0;  // This many footprints belong to the tools so far.
};

}  // namespace

std::vector<Stacked> StacksOf(const std::vector<Recipe>& recipes, const gp_Trsf& to_plan,
                              const Arrangement& map, std::vector<Face>& faces,
                              Accounts& accounts) {
  Stacker stacker(map, faces, accounts);
  return Mapped(recipes, [&](const Recipe& recipe) {
    Pile pile = stacker.Follow(recipe, to_plan, /*is_original=*/true);
    return Stacked{std::move(pile.stack), pile.volume, pile.wedges.count};
  });
}

}  // namespace mechc::worker::flat
