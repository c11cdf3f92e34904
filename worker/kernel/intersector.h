#pragma once

#include <BOPAlgo_PaveFiller.hxx>

#include "worker/kernel/shapes.h"

// The first half of a boolean, which finds where the shapes cross. The kernel's own intersects each
// two edges or faces whose boxes overlap. Between curved ones that is slow, and most of them never
// meet, so this leaves out the pairs whose tiles lie apart.
namespace mechc::worker {

class Intersector : public BOPAlgo_PaveFiller {
 public:
  // Points nearer than `fuzz` are taken for one. The shapes are left as they are. Throws Unsound.
  // Any of the shapes that are also `patches` are faces that meet the others only along their own
  // edges. Then only edges are intersected, and none with a patch's surface.
  Intersector(const Shapes& shapes, double fuzz, const Shapes& patches = {});

 private:
  void Init(const Message_ProgressRange& progress) override;

  TopTools_IndexedMapOfShape patches_;
};

}  // namespace mechc::worker
