#pragma once

#include "core/geometry/fillets.h"
#include "core/section/custom/sharp.h"
#include "core/section/specification.h"

// This rounds the corners of a custom section, and finds the largest radii that fit. An "input" is
// a number in the request that rounds corners. The inputs are numbered in this order: each point's
// own radius, then corner_radius_mm, then fillet_mm.
namespace mechc::custom {

class Corners {
 public:
  using Settings = std::vector<double>;  // It has a radius for each input.

  Corners(const Drawing& drawing, const SharpShape& shape, const Specification& spec);

  // An overrun is a radius that needs more than the length of a side.
  struct Overrun {
    size_t input;
    Point corner;
    double side;
  };

  struct Fitted {
    Settings settings;  // Each radius is as asked, or else the largest that fits.
    // These come from the first group that has any: the points, corner_radius_mm or fillet_mm.
    std::vector<Overrun> overruns{};
  };

  Fitted Fit() const;

  // An arc records which corner a fillet rounds, and which input gave its radius.
  struct Arc {
    Corner corner;
    Point at;
    size_t input;
  };

  struct Rounded {
    std::vector<Loop> loops{};
    std::vector<std::vector<std::optional<Arc>>> arcs{};  // It is indexed by loop, then by edge.
  };

  // The settings must fit.
  Rounded Round(const Settings& settings) const;

  Spandrel SpandrelOf(const Arc& arc, const Settings& settings) const;

  // Returns the same settings, but with the convex corners left sharp.
  Settings WithoutConvex(Settings settings) const;

  static constexpr std::string_view kToKeepFromCrossing =
      "to keep its loop from crossing itself by the corner";

  void Reject(const Overrun& overrun, double limit, Rejection& rejection) const;

  // Adds "... is 6 but must be at most 5 mm `purpose` at (0, 0)" for each field of the input.
  void Reject(size_t input, Reason reason, double limit, std::string_view purpose, Point place,
              Rejection& rejection) const;

 private:
  struct Largest {
    double radius = kUnbounded;
    Point place{};
    double side = 0;
    // A radius up to this overruns its sides by less than kNothingMm.
    double tolerated = kUnbounded;
  };

  // Fits each input from `first` up to `end`. Earlier inputs are as set, and later ones are zero.
  std::vector<Largest> LargestThatFit(size_t first, size_t end, const Settings& settings) const;

  size_t corner_radius_input() const { return given_.size(); }
  size_t fillet_input() const { return given_.size() + 1; }

  const Drawing& drawing_;
  const Specification& spec_;
  std::vector<GivenRadius> given_;
  std::vector<RoundablePath> paths_;
  std::vector<std::vector<size_t>> inputs_;  // It is indexed by ring, then by corner.
};

}  // namespace mechc::custom
