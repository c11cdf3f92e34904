#pragma once

#include <array>
#include <optional>
#include <variant>
#include <vector>

#include "core/history/number.h"

// A figure that is drawn as a pen would draw it, one segment after another.
namespace mechc::part {

using Uv = std::array<Number, 2>;

// A segment starts where the one before it ends. Those that say "onward" set off along the
// segment's `heading_deg`, or else the way that the one before arrives.
struct Segment {
  struct LineTo {
    Uv to;
  };
  // This goes onward for a length, or until it reaches a value of u or of v.
  struct LineOnward {
    enum Extent { kLength, kToU, kToV } extent;
    Number value;
  };
  // This ends where it touches the circle, heading round it in the given sense.
  struct LineToCircle {
    Uv centre;
    Number radius;
    bool is_clockwise;
  };
  struct ArcVia {
    Uv via, to;
  };
  // This is the shorter of the two arcs.
  struct ArcOfRadius {
    Uv to;
    Number radius;
    bool is_clockwise;
  };
  struct ArcOnwardTo {
    Uv to;
  };
  struct ArcOnwardBy {
    Number radius, turn_deg;
  };
  struct SplineVia {
    std::vector<Uv> points;
    bool goes_onward;
  };

  // The corner at the segment's end is rounded to this radius, or is cut back this far on each
  // side.
  struct Corner {
    bool is_bevel;
    Number size;
  };

  std::variant<LineTo, LineOnward, LineToCircle, ArcVia, ArcOfRadius, ArcOnwardTo, ArcOnwardBy,
               SplineVia>
      shape;
  std::optional<Number> heading_deg{};
  std::optional<Corner> corner{};
};

struct PathFigure {
  Uv start;
  std::vector<Segment> segments;
  bool is_open = false;         // If this is false, a line closes it.
  std::optional<Number> width;  // An open path is thickened to this, unless a sweep follows it.
  bool is_clockwise = false;    // If this is true, its contour runs the other way round.
};

}  // namespace mechc::part
