#include "worker/checks/blend_faces.h"

#include <algorithm>
#include <utility>

#include <BRep_Tool.hxx>
#include <TopTools_MapOfShape.hxx>

#include "worker/checks/gaps.h"
#include "worker/checks/true_blend.h"
#include "worker/io/notices.h"
#include "worker/kernel/box_tree.h"
#include "worker/kernel/extent.h"

namespace mechc::worker {
namespace {

constexpr double kExactSlackMm = 2e-5;

// These are shares of the blend's size. The kernel fits a freeform blend to a few of its sections.
// It is less accurate on a patch, which is a face in a corner or around a tight bend.
constexpr double kSlackPerSize = 0.01;
constexpr double kPatchSlackPerSize = 0.05;

constexpr double kGapPerSize = 0.002;

class BlendCheck {
 public:
  explicit BlendCheck(const BlendResult& result)
      : result_(result),
        blending_(result.blending),
        size_(blending_.size()),
        faces_at_edge_(FacesAround(result.before.shape(), TopAbs_EDGE)),
        old_faces_(FacesOf(result.before.shape())),
        old_tree_(Mapped(old_faces_, LooseBounds)),
        blends_(Mapped(blending_.creases,
                       [&](const Crease& crease) {
                         return TrueBlend(crease, blending_.is_chamfer, blending_.sizes);
                       })),
        blend_tree_(Mapped(blends_, &TrueBlend::Bounds)) {
    for (const Crease& crease : CreasesOf(result.before.shape())) sharp_edges_.Add(crease.edge);
    for (const auto& [vertex, ends] : JunctionsOf(blending_.creases)) {
      const auto convex = std::ranges::count_if(
          ends, [&](const CreaseEnd& end) { return blending_.creases[end.crease].is_convex; });
      const bool is_free = ends.size() > 2 || (convex == 1 && ends.size() == 2);
      if (ends.size() == 3) triple_corners_.push_back(BRep_Tool::Pnt(vertex));
      for (const TopoDS_Shape& patch : result.patches_at(vertex))
        (is_free ? free_patches_ : patches_).Add(patch);
    }
  }

  BlendFaces Run() && {
    for (const TopoDS_Face& face : FacesOf(result_.after.shape())) {
      if (&result_.after.MakerOf(face) == &result_.maker) CheckNewFace(face);
    }
    return std::move(found_);
  }

 private:
  using Blends = std::vector<const TrueBlend*>;

  void CheckNewFace(const TopoDS_Face& face) {
    const Bnd_Box box = LooseBounds(face);
    const std::vector<gp_Ax1> within = PointsWithin(face);
    if (ContinuesOldFace(within, box)) return;
    found_.faces.push_back(face);
    CheckNoGap(face, MostGapOf(face));
    // Where three of the kernel's blends meet, or a convex and a concave one, no shape is wrong.
    if (free_patches_.Contains(face)) return;

    Blends near =
        Mapped(blend_tree_.Meeting(box), [&](size_t i) { return &std::as_const(blends_[i]); });
    const bool is_patch =
        patches_.Contains(face) || std::ranges::any_of(near, &TrueBlend::IsTightBend);
    const double fitted = kMostGapMm + size_ * (is_patch ? kPatchSlackPerSize : kSlackPerSize);
    const double spline = result_.fit == Fit::kClose && !is_patch ? kMostGapMm : fitted;
    const double slack = result_.fit <= Fit::kExact ? kExactSlackMm : spline;
    found_.most_miss = std::max(found_.most_miss, slack);
    for (const gp_Ax1& out : IsCornerOfBevels(face, box) ? std::vector<gp_Ax1>() : within)
      CheckPoint(out, slack, fitted, near);
    for (const gp_Ax1& out : PointsAlongEdges(face))
      CheckPoint(out, result_.fit == Fit::kConstructed ? kMostGapMm : fitted, fitted, near);
  }

  void CheckPoint(const gp_Ax1& out, double slack, double fitted_slack, Blends& near) {
    const auto any_near = [&](const auto& test) {
      const auto found =
          std::ranges::find_if(near, [&](const TrueBlend* blend) { return test(*blend); });
      if (found == near.end()) return false;
      std::iter_swap(near.begin(), found);  // The next point is likely to lie on it too.
      return true;
    };
    const auto holds = [&](const TrueBlend& blend) { return blend.Holds(out, slack); };
    const auto holds_as_disc = [&](const TrueBlend& blend) {
      return blend.Holds(out, kMostGapMm + kPatchSlackPerSize * size_) &&
             blend.HoldsAsDisc(out, slack);
    };
    // A long mitre may reach beyond the box of its own edge's blend.
    if (any_near(holds) || std::ranges::any_of(blends_, holds)) return;
    if (result_.fit == Fit::kFittedToDisc && any_near(holds_as_disc)) return;
    if (result_.fit == Fit::kConstructed ||
        !any_near([&](const TrueBlend& blend) { return Overflows(blend, out, fitted_slack); })) {
      throw Unsound("a new face is not the blend's");
    }
    found_.overflows = true;
  }

  // Where a blend ends against a face, that face grows to close it.
  bool ContinuesOldFace(const std::vector<gp_Ax1>& points, Bnd_Box box) const {
    box.Enlarge(kLevelMm);
    return std::ranges::any_of(old_tree_.Meeting(box), [&](size_t near) {
      const Surface surface(old_faces_[near]);
      return std::ranges::all_of(points, [&](const gp_Ax1& out) {
        const std::optional<gp_Ax1> foot =
            UnlessUnsound([&] { return surface.Foot(out.Location()); });
        return foot && foot->Location().IsEqual(out.Location(), kSameMm) &&
               foot->Direction().IsEqual(out.Direction(), part::kParallelAngle);
      });
    });
  }

  // The flat face where three chamfers meet is fixed by its edges, which lie on their bevels.
  bool IsCornerOfBevels(const TopoDS_Face& face, Bnd_Box box) const {
    box.Enlarge(2 * size_);
    return blending_.is_chamfer && PartsOf(face, TopAbs_EDGE).size() == 3 && FlatNormal(face) &&
           std::ranges::any_of(triple_corners_, [&](const gp_Pnt& at) { return !box.IsOut(at); });
  }

  // At a shallow corner the gap is the size times the angle, so the limit shrinks with the size. A
  // freeform face gets a wider limit, because the kernel fits a small one no closer than a large
  // one.
  double MostGapOf(const TopoDS_Face& face) const {
    return IsFreeform(face) && result_.fit != Fit::kClose
               ? kMostGapMm + kSlackPerSize * size_
               : std::clamp(kGapPerSize * size_, kMostGapMm / 20, kMostGapMm);
  }

  // Returns the face, and those that run on smoothly from it.
  std::vector<TopoDS_Face> WithTangentFaces(const TopoDS_Face& face) const {
    Shapes faces{face};
    for (const TopoDS_Shape& edge : PartsOf(face, TopAbs_EDGE)) {
      const TopTools_ListOfShape& around = faces_at_edge_.FindFromKey(edge);
      if (!sharp_edges_.Contains(edge)) faces.insert(faces.end(), around.cbegin(), around.cend());
    }
    return FacesOf(Together(faces));
  }

  // A blend that is wider than a side carries on over a tangent face, or rolls on a sharp edge.
  bool Overflows(const TrueBlend& blend, const gp_Ax1& out, double slack) const {
    Crease wider = blend.crease();
    const bool is_on_own_sides = blend.Holds(out, slack);
    for (const TopoDS_Face& one : WithTangentFaces(blend.crease().one)) {
      for (const TopoDS_Face& other : WithTangentFaces(blend.crease().other)) {
        wider.one = one;
        wider.other = other;
        const TrueBlend overflow(wider, blending_.is_chamfer, blending_.sizes);
        // A patch that is merely near the blend's own surface must not pass for an overflow.
        const double most = is_on_own_sides ? std::min(slack, kMostGapMm) : slack;
        if (!one.IsSame(other) && (overflow.Holds(out, most) || overflow.RollsOnEdge(out, most)))
          return true;
      }
    }
    return false;
  }

  const BlendResult& result_;
  const Blending& blending_;
  double size_;
  Ancestors faces_at_edge_;
  std::vector<TopoDS_Face> old_faces_;
  BoxTree old_tree_;
  std::vector<TrueBlend> blends_;
  BoxTree blend_tree_;
  TopTools_MapOfShape sharp_edges_;
  TopTools_MapOfShape patches_;
  TopTools_MapOfShape free_patches_;
  std::vector<gp_Pnt> triple_corners_;
  BlendFaces found_;
};

}  // namespace

BlendFaces CheckBlendFaces(const BlendResult& result) { return BlendCheck(result).Run(); }

}  // namespace mechc::worker
