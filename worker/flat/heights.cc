#include "worker/flat/heights.h"

#include "worker/flat/declined.h"
#include "worker/kernel/shapes.h"

namespace mechc::worker::flat {
namespace {

// Where a line that goes down meets a column's material, and where it last leaves it.
struct Passage {
  double entry = -kEndless;
  double exit = kEndless;
  size_t face = kNone;  // It enters by this face, unless it starts inside.
};

Passage PassageThrough(const Stack::Column& column, const Plumb& plumb, double start) {
  Passage passage;
  for (const Slab& slab : column) {
    const Span own = plumb.Own(slab);
    for (const double gap : {std::abs(start - own.low), std::abs(start - own.high)}) {
      if (gap > kWeldMm && gap < kLevelMm) throw Declined(kNearMiss);
    }
    if (own.low > start - kWeldMm) continue;
    passage.exit = std::min(passage.exit, own.low);
    if (own.high < passage.entry) continue;
    passage.entry = std::min(own.high, start);
    passage.face = own.high > start - kWeldMm ? kNone : plumb.sense > 0 ? slab.top : slab.bottom;
  }
  return passage;
}

// The axis may run down a border, and the cells that meet there must then agree.
Passage PassageOfAxis(const Plumb& plumb, double start, const Footprint& wall, const Stack& stack) {
  std::optional<Passage> agreed;
  for (const size_t cell : wall.cells) {
    if (wall.cells.size() > 1 && !stack.map().Reaches(cell, plumb.foot)) continue;
    const Passage passage = PassageThrough(stack.ColumnOver(cell), plumb, start);
    if (agreed && agreed->entry != passage.entry) throw Declined("has its axis on a face");
    agreed = passage;
  }
  if (!agreed || agreed->entry == -kEndless) throw Declined(kNoEffect);
  return *agreed;
}

}  // namespace

double Levels::At(double height) {
  if (std::isinf(height)) return height;
  const auto near = known_.lower_bound(height - kApartMm);
  if (near == known_.end() || *near > height + kApartMm) return *known_.insert(near, height + 0.0);
  if (std::abs(*near - height) > kWeldMm) throw Declined(kNearMiss);
  return *near;
}

FoundSeat Find(const Seat& seat, const Stack& stack, const gp_Trsf& to_plan) {
  const double way = std::copysign(1, seat.outward.Transformed(to_plan).Z());
  const auto counts = [&](size_t face) {
    const auto& makers = stack.LineageOf(face).makers;
    return seat.makers.empty() || std::ranges::find_first_of(makers, seat.makers) != makers.end();
  };
  double furthest = -kEndless;
  std::vector<size_t> cells;
  for (const size_t cell : stack.cells()) {
    for (const Slab& slab : stack.ColumnOver(cell)) {
      const double reach = way > 0 ? slab.high : -slab.low;
      if (reach < furthest - kLevelMm || !counts(way > 0 ? slab.top : slab.bottom)) continue;
      if (reach > furthest + kLevelMm) {
        furthest = reach;
        cells.clear();
      }
      if (reach != furthest) throw Declined(kNearMiss);
      cells.push_back(cell);
    }
  }
  if (cells.empty()) throw Declined("uses a face that is not there");
  return {furthest * way, (furthest - way * to_plan.Value(3, 4)) * seat.sense, std::move(cells)};
}

Box BoxOf(const Stack& stack) {
  Box box;
  for (const size_t cell : stack.cells()) {
    if (!stack.ColumnOver(cell).empty()) box.Include(stack.map().cells[cell].box);
  }
  return box;
}

void CheckGuess(const Guess& guess, const FoundSeat* seat, const Stack& stack,
                const gp_Trsf& to_plan) {
  Point centre;
  if (seat == nullptr) {
    centre = BoxOf(stack).Centre();
  } else {
    Moments face;
    for (const size_t cell : seat->cells) face += stack.map().cells[cell].moments;
    centre = Point{face.x, face.y} / face.area;
  }
  const gp_XYZ found = gp_Pnt(centre.x, centre.y, 0).Transformed(to_plan.Inverted()).XYZ();
  if ((found - guess.centre).Multiplied(guess.mask).Modulus() > kWeldMm) throw Declined(kOffCentre);
}

Bore BoreOf(const part::Step& step, const Plumb& plumb, const Footprint& wall, const Stack& stack) {
  const auto& hole = std::get<part::Hole>(step.operation);
  Bore bore{step.on || hole.has_start ? 0 : kEndless, 0, -kEndless};
  if (hole.counterbore || hole.countersink || (hole.depth && !step.on)) {
    const auto [entry, exit, face] = PassageOfAxis(plumb, bore.start, wall, stack);
    if (!step.on) bore.entry = entry;
    if (face != kNone && std::ranges::count(stack.LineageOf(face).makers, &step) > 0)
      throw Declined("would deepen the same hole");
    if (hole.counterbore && bore.entry - hole.counterbore->depth.value < exit + part::kLeastSizeMm)
      throw Declined("has a counterbore that leaves no seat");
  }
  if (hole.depth) bore.bottom = bore.entry - hole.depth->value;
  return bore;
}

void CheckAxialHeight(double given, const part::Hole& hole, const Bore& bore, const Plumb& plumb,
                      const Footprint& mouth, const Stack& stack) {
  const auto has_material = [&](Span own) {
    const Span inset = plumb.InPlan(Span{own.low + kApartMm, own.high - kApartMm});
    return own.high - own.low > 2 * kApartMm && std::ranges::any_of(mouth.cells, [&](size_t cell) {
             return AnyOverlaps(stack.ColumnOver(cell), inset);
           });
  };
  if (has_material(Plumb::Sorted(given, bore.start)) &&
      (hole.depth || hole.counterbore || hole.countersink || has_material({-kEndless, given}))) {
    throw Declined("has a coordinate on its own axis");
  }
}

}  // namespace mechc::worker::flat
