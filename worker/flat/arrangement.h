#pragma once

#include <limits>
#include <vector>

#include "core/geometry/loop.h"
#include "core/geometry/moments.h"
#include "core/history/tasks.h"

// The cells into which some outlines cut the plane. Each outline covers a cell wholly or not at
// all, so a boolean of prisms is one of intervals, cell by cell.
namespace mechc::worker::flat {

inline constexpr size_t kNone = std::numeric_limits<size_t>::max();

// One side of a piece of an outline. Borders 2n and 2n + 1 are the two sides of one piece.
struct Border {
  Edge edge;
  Point way;              // This is the unit tangent at its start.
  size_t from;            // This is the vertex at its start.
  size_t cell = kNone;    // This cell lies to its left.
  size_t beside = kNone;  // This border leaves the same vertex, and is next clockwise.
  size_t onward = kNone;  // This border continues it along the same line or circle.
};

constexpr size_t Twin(size_t border) { return border ^ 1; }

struct Cell {
  std::vector<size_t> borders;
  Moments moments;
  Box box;
};

// Where one outline lies in the arrangement.
struct Footprint {
  struct Rim {
    size_t border;
    size_t edge;  // This is the place of the outline's edge that the border is a piece of.
  };

  std::vector<Rim> rim;
  std::vector<size_t> cells;
};

struct Arrangement {
  // Each outline lists the lines and short arcs of some loops that do not touch each other, with
  // the material to the left. Throws Declined, which names one of the outlines' `owners`.
  Arrangement(const std::vector<Loop>& outlines, const std::vector<const part::Task*>& owners);

  size_t CellRightOf(size_t border) const { return borders[Twin(border)].cell; }
  size_t EndOf(size_t border) const { return borders[Twin(border)].from; }

  // Returns the border that this one continues, or kNone.
  size_t Backward(size_t border) const {
    const size_t back = borders[Twin(border)].onward;
    return back == kNone ? kNone : Twin(back);
  }

  // Visits each border that leaves the vertex where this one starts, itself too.
  void ForEachLeaving(size_t border, const auto& visit) const {
    for (size_t each = borders[border].beside; each != border; each = borders[each].beside)
      visit(each);
    visit(border);
  }

  // Returns whether the point lies in the cell, or within kApartMm of it.
  bool Reaches(size_t cell, Point point) const;

  std::vector<Point> vertices;
  std::vector<Border> borders;
  std::vector<Cell> cells;            // Cell 0 is the unbounded one.
  std::vector<Footprint> footprints;  // These are in the order of the outlines.
};

}  // namespace mechc::worker::flat
