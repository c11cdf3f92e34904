#pragma once

#include <absl/functional/function_ref.h>

#include "core/drawing/curves.h"

// Turns a drawing's curves into lines and arcs, in mm. A circular arc that stays one is exact. Any
// other curve becomes pairs of tangent arcs, which are halved until they lie within a tolerance.
namespace mechc::drawing {

class ArcFitter {
 public:
  explicit ArcFitter(double tolerance_mm) : tolerance_mm_(tolerance_mm) {}

  // Returns the image of the trace, in edges of less than half a turn. It refuses a drawing whose
  // traces so far have too many edges, or which reaches too far.
  Loop EdgesOf(const Trace& trace, const Affine& map);

  // Returns whether any curve so far was replaced by one that is only near it.
  bool has_approximated() const { return has_approximated_; }

 private:
  struct Sample {
    Point at;
    Point heading;  // This has any length, and none where the curve stands still.
  };
  using Sampler = absl::FunctionRef<Sample(double share)>;

  void Append(const Edge& edge, const Affine& map);
  void Append(const EllipseArc& ellipse, const Affine& map);
  void Append(const Nurbs& spline, const Affine& map);
  void Fit(Sampler sample, double start, double end);
  void Keep(const Edge& edge);
  void Count();

  double tolerance_mm_;
  bool has_approximated_ = false;
  size_t count_ = 0;
  Loop edges_;
};

}  // namespace mechc::drawing
