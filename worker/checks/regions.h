#pragma once

#include <memory>
#include <vector>

#include <BRepClass3d_SolidClassifier.hxx>
#include <Bnd_Box.hxx>

#include "worker/query/body.h"

// Finds whether any space lies inside some bodies and outside others. Bounding boxes or a few
// points settle most such questions, and booleans are run only for the rest.
namespace mechc::worker {

// A body, with what makes many questions about it quick. The body must outlive this, unchanged.
class IndexedBody {
 public:
  explicit IndexedBody(const Body& body);

  const Body& body() const { return *body_; }
  const Bnd_Box& bounds() const { return bounds_; }

  // Returns whether the point is in, out of or on the body.
  TopAbs_State StateAt(const gp_Pnt& point);

  // If this is false, the box lies wholly inside the body or wholly outside it.
  bool MayHaveFaceIn(const Bnd_Box& box) const;

 private:
  struct Solid {
    TopoDS_Shape shape;
    Bnd_Box bounds{};
    std::vector<Bnd_Box> face_bounds{};
    std::unique_ptr<BRepClass3d_SolidClassifier> classifier{};  // It is made on first use.
  };

  const Body* body_;
  Bnd_Box bounds_;
  std::vector<Solid> solids_;
};

// The space that lies in all of `inside`, which is never empty, and in none of `outside`.
struct Region {
  std::vector<IndexedBody*> inside{};
  std::vector<IndexedBody*> outside{};
};

// Returns whether any of the regions has a volume. It also says yes if the kernel cannot tell.
bool HasVolume(std::vector<Region> regions);

}  // namespace mechc::worker
