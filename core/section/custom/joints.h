#pragma once

#include "core/geometry/fillets.h"
#include "core/section/custom/given_radii.h"

namespace mechc::custom {

// Tells which corners of polygons lie on a joint: a corner of the section that several figures make
// together, as a stem does under a flange. A radius there rounds the joint, and not its polygon.
class Joints {
 public:
  // `sharp` is the combination of the figures. All three must outlive it.
  Joints(const Drawing& drawing, const std::vector<Ring>& figures, const Combination& sharp);

  // `own` is the path of the figure that has the corner.
  bool IsJoint(const RoundablePath& own, Corner corner, double radius) const;

 private:
  // Whether a figure of the same kind carries on a side that the fillet starts or ends on.
  bool SharesASide(size_t figure, const Spandrel& spandrel) const;

  const Drawing& drawing_;
  const Combination& sharp_;
  CornerFinder finder_;
  std::vector<RoundablePath> paths_;  // Of the combination's rings.
  std::vector<Loop> loops_;           // Of the figures.
  EdgeTree tree_;
};

}  // namespace mechc::custom
