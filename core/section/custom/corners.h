#pragma once

#include "core/geometry/fillets.h"
#include "core/section/custom/sharp.h"
#include "core/section/specification.h"

namespace mechc::custom {

// The corners of a sharp shape, and the numbers of the request that round them, here called knobs:
// each point's own radius, then corner_radius_mm, then fillet_mm.
class Corners {
 public:
  using Settings = std::vector<double>;  // A radius for each knob.

  Corners(const Drawing& drawing, const SharpShape& shape, const Specification& spec);

  // A radius that needs more than the length of a side.
  struct Overrun {
    size_t knob;
    Point corner;
    double side;
  };

  struct Fitted {
    Settings settings;  // As asked, or else the largest that fit.
    // The points' own radii, or else corner_radius_mm beside those, or else fillet_mm beside both.
    std::vector<Overrun> overruns{};
  };

  Fitted Fit() const;

  // A fillet, and what made it.
  struct Arc {
    Corner corner;
    Point at;
    size_t knob;
  };

  struct Rounded {
    std::vector<Loop> loops{};
    std::vector<std::vector<std::optional<Arc>>> arcs{};  // By loop and edge.
  };

  // The settings must fit.
  Rounded Round(const Settings& settings) const;

  Spandrel SpandrelOf(const Arc& arc, const Settings& settings) const;

  // The same settings, with the convex corners left sharp.
  Settings WithoutConvex(Settings settings) const;

  static constexpr std::string_view kToKeepFromCrossing =
      "to keep its loop from crossing itself by the corner";

  void Reject(const Overrun& overrun, double limit, Rejection& rejection) const;

  // "... is 6 but must be at most 5 mm `purpose` at (0, 0)", for each number that sets the knob.
  void Reject(size_t knob, Reason reason, double limit, std::string_view purpose, Point place,
              Rejection& rejection) const;

 private:
  struct Largest {
    double radius = kUnbounded;
    Point place{};
    double side = 0;
    double forgiven = kUnbounded;  // Up to this, its sides are overrun by less than kNothingMm.
  };

  // Of each knob from `first` up to `end`, with those before as set and those after at zero.
  std::vector<Largest> LargestThatFit(size_t first, size_t end, const Settings& settings) const;

  size_t corner_radius_knob() const { return given_.size(); }
  size_t fillet_knob() const { return given_.size() + 1; }

  const Drawing& drawing_;
  const Specification& spec_;
  std::vector<GivenRadius> given_;
  std::vector<RoundablePath> paths_;
  std::vector<std::vector<size_t>> knobs_;  // By ring and corner.
};

}  // namespace mechc::custom
