#pragma once

#include <memory>

#include <IntCurvesFace_ShapeIntersector.hxx>
#include <gp_Ax1.hxx>

#include "worker/checks/regions.h"
#include "worker/kernel/extent.h"
#include "worker/query/body.h"

namespace mechc::worker {

// What one hole and its copies removed: the part of the stock that lies within the tools.
struct Hollow {
  const part::Step* hole;
  Shapes tools;
  TopoDS_Shape stock;
};

// Drills a run of holes in a body. Holes that cannot affect each other wait, and are cut together:
// one by one, 400 take forty times as long.
class Drill {
 public:
  Drill(Body& body, std::vector<Hollow>& hollows) : body_(body), hollows_(hollows) {}

  void Add(const part::Step& step, const part::Hole& hole);

  // Cuts those that wait. The body may be changed from outside only after this.
  void Finish();

 private:
  struct Bore {
    const part::Step* step;  // The hole, or the pattern that put this copy here.
    gp_Ax1 line;             // From where it starts, into the material.
    gp_Trsf move;            // From the original to this copy.
    Body tool;
    Bnd_Box bounds;
  };

  std::vector<Bore> BoresOf(const part::Step& step, const part::Hole& hole);
  std::optional<double> Entry(const gp_Ax1& line, bool may_start_inside);
  void CheckAxialCoordinate(const part::Step& step, const part::Hole& hole,
                            const std::vector<Bore>& bores);
  bool MayMoveCentre(const part::Hole& hole) const;

  Body& body_;
  std::vector<Hollow>& hollows_;
  std::vector<Bore> waiting_;
  // Of the body as it is, once they are needed.
  Bnd_Box bounds_;
  std::unique_ptr<IntCurvesFace_ShapeIntersector> rays_;
  std::vector<gp_Pnt> corners_;
  std::optional<IndexedBody> indexed_;
};

}  // namespace mechc::worker
