#include "worker/checks/blend_faces.h"

#include <algorithm>
#include <deque>

#include <BRepAdaptor_Surface.hxx>
#include <TopTools_MapOfShape.hxx>

#include "worker/checks/gaps.h"
#include "worker/checks/true_blend.h"
#include "worker/io/notices.h"

namespace mechc::worker {
namespace {

// These are shares of the blend's size. The kernel fits a freeform blend to a few of its sections.
// It is less accurate on a patch, which is a face in a corner or around a tight bend.
constexpr double kSlackPerSize = 0.01;
constexpr double kPatchSlackPerSize = 0.05;

constexpr double kGapPerSize = 0.002;

// An origin lists the blends that a new face belongs to.
struct Origin {
  std::vector<const TrueBlend*> blends;
  bool is_corner = false;
};

class BlendCheck {
 public:
  BlendCheck(BRepFilletAPI_LocalOperation& maker, const TopoDS_Shape& solid, bool is_chamfer,
             const BlendSize& size)
      : faces_at_edge_(FacesAround(solid, TopAbs_EDGE)),
        is_chamfer_(is_chamfer),
        size_(std::max(size.size, size.other_size)) {
    for (const Crease& crease : CreasesOf(solid)) {
      sharp_edges_.Add(crease.edge);
      if (maker.Contour(crease.edge) == 0) continue;
      const TrueBlend& blend = blends_.emplace_back(
          crease, is_chamfer, std::array{size.On(crease.one), size.On(crease.other)});
      Shapes sources = PartsOf(crease.edge, TopAbs_VERTEX);
      sources.push_back(crease.edge);
      for (const TopoDS_Shape& source : sources) {
        for (const TopoDS_Shape& face : maker.Generated(source)) {
          Origin& origin = OriginOf(face);
          origin.blends.push_back(&blend);
          origin.is_corner |= source.ShapeType() == TopAbs_VERTEX;
        }
      }
    }
  }

  void CheckNewFace(const TopoDS_Face& face, bool allows_disc) {
    CheckNoGap(face, MostGapOf(face));
    const Origin& origin = OriginOf(face);
    const std::optional<double> slack = SlackOf(origin);
    if (!slack) return;
    for (const gp_Ax1& out : PointsOn(face)) {
      const auto holds = [&](const TrueBlend& blend) { return blend.Holds(out, *slack); };
      const auto overflows = [&](const TrueBlend& blend) { return Overflows(blend, out, *slack); };
      const auto holds_as_disc = [&](const TrueBlend& blend) {
        return allows_disc && blend.Holds(out, kMostGapMm + kPatchSlackPerSize * size_) &&
               blend.HoldsAsDisc(out, *slack);
      };
      const auto any_own = [&](const auto& test) {
        return std::ranges::any_of(origin.blends, [&](const TrueBlend* own) { return test(*own); });
      };
      // The face may run on along the next edge, so the other blends are tried after its own.
      if (any_own(holds) || std::ranges::any_of(blends_, holds) || any_own(overflows) ||
          any_own(holds_as_disc))
        continue;
      throw Unsound("a new face is not the blend's");
    }
  }

 private:
  Origin& OriginOf(const TopoDS_Shape& face) { return origins_(origins_.Add(face, {})); }

  // At a shallow corner the gap is the size times the angle, so the limit shrinks with the size. A
  // freeform face gets a wider limit, because the kernel fits a small one no closer than a large
  // one.
  double MostGapOf(const TopoDS_Face& face) const {
    const bool is_freeform = BRepAdaptor_Surface(face, /*R=*/false).GetType() > GeomAbs_Torus;
    return is_freeform ? kMostGapMm + kSlackPerSize * size_
                       : std::clamp(kGapPerSize * size_, kMostGapMm / 20, kMostGapMm);
  }

  // Returns how far from its blends a face may lie. It is unset where they do not fix the face's
  // shape: where three meet, or a convex and a concave one.
  std::optional<double> SlackOf(const Origin& origin) const {
    const auto& blends = origin.blends;
    const auto is_convex = [](const TrueBlend* blend) { return blend->crease().is_convex; };
    const bool is_mixed =
        std::ranges::any_of(blends, is_convex) && !std::ranges::all_of(blends, is_convex);
    if (origin.is_corner && (blends.size() > 2 || is_mixed)) return std::nullopt;
    const bool is_patch = origin.is_corner || std::ranges::any_of(blends, &TrueBlend::IsTightBend);
    return kMostGapMm + size_ * (is_patch ? kPatchSlackPerSize : kSlackPerSize);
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
    for (const TopoDS_Face& one : WithTangentFaces(blend.crease().one)) {
      for (const TopoDS_Face& other : WithTangentFaces(blend.crease().other)) {
        wider.one = one;
        wider.other = other;
        const TrueBlend overflow(wider, is_chamfer_, blend.sizes());
        if (!one.IsSame(other) && (overflow.Holds(out, slack) || overflow.RollsOnEdge(out, slack)))
          return true;
      }
    }
    return false;
  }

  Ancestors faces_at_edge_;
  TopTools_MapOfShape sharp_edges_;
  bool is_chamfer_;
  double size_;
  std::deque<TrueBlend> blends_;
  NCollection_IndexedDataMap<TopoDS_Shape, Origin, TopTools_ShapeMapHasher> origins_;
};

}  // namespace

void CheckBlendFaces(BRepFilletAPI_LocalOperation& maker, const TopoDS_Shape& solid,
                     bool is_chamfer, const BlendSize& size, bool allows_disc) {
  BlendCheck check(maker, solid, is_chamfer, size);
  TopTools_MapOfShape old_faces;
  for (const TopoDS_Face& face : FacesOf(solid)) {
    old_faces.Add(face);
    for (const TopoDS_Shape& heir : maker.Modified(face)) old_faces.Add(heir);
  }
  for (const TopoDS_Face& face : FacesOf(maker.Shape())) {
    if (!old_faces.Contains(face)) check.CheckNewFace(face, allows_disc);
  }
}

}  // namespace mechc::worker
