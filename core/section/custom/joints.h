#pragma once

#include "core/geometry/fillets.h"
#include "core/section/custom/given_radii.h"

// A joint is a corner of the section that several figures make together, as a stem does under a
// flange. A radius on a joint rounds the joint, and not its own polygon.
namespace mechc::custom {

class Joints {
 public:
  // `sharp` is the combination of the figures. All three arguments must outlive this object.
  Joints(const Drawing& drawing, const std::vector<Ring>& figures, const Combination& sharp);

  // `own` is the path of the figure that has the corner.
  bool IsJoint(const RoundablePath& own, Corner corner, double radius) const;

 private:
  // Returns whether a figure of the same kind continues a side that the fillet starts or ends on.
  bool SharesASide(size_t figure, const Spandrel& spandrel) const;

  const Drawing& drawing_;
  const Combination& sharp_;
  CornerFinder finder_;
  std::vector<RoundablePath> paths_;  // There is one for each ring of the combination.
  std::vector<Loop> loops_;           // There is one for each figure.
  EdgeTree tree_;
};

}  // namespace mechc::custom
