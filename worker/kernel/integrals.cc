#include "worker/kernel/integrals.h"

#include "worker/io/notices.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/face_integral.h"

namespace mechc::worker {
namespace {

FaceMoments MomentsOf(const AnalyticFace& face, const gp_XYZ& middle) {
  FaceMoments sum;
  face.ForEachNode([&](const AnalyticFace::Node& node) {
    sum.Add(FaceMoments::Of(node.point - middle, node.normal, 1), node.area);
  });
  return sum;
}

MassProperties PropertiesOfSolid(const TopoDS_Shape& solid, AnalyticFaces& read) {
  const std::vector<TopoDS_Face> faces = FacesOf(solid);
  const auto analytic = Mapped(faces, [&](const TopoDS_Face& face) { return &read.Of(face); });
  // Analytic faces need only a point near the solid, which must not depend on their order.
  Bnd_Box bounds;
  for (const std::optional<AnalyticFace>* each : analytic) {
    const std::optional<AnalyticFace>& face = *each;
    if (!face) {
      bounds = LooseBounds(solid);
      break;
    }
    bounds.Add(face->At(face->bounds().Centre()).Location());
  }
  const gp_XYZ middle = (bounds.CornerMin().XYZ() + bounds.CornerMax().XYZ()) / 2;
  FaceMoments sum;
  std::vector<FaceArea> areas;
  for (size_t i = 0; i < faces.size(); ++i) {
    const std::optional<AnalyticFace>& face = *analytic[i];
    const FaceMoments moments =
        face ? MomentsOf(*face, middle)
             : AdaptiveMoments(faces[i], middle, std::sqrt(bounds.SquareExtent()));
    if (moments.error != 0) throw Unsound("it cannot measure one of its faces");
    areas.push_back({moments.area, middle + moments.area_moment / moments.area});
    sum.Add(moments, 1);
  }
  const gp_XYZ offset = sum.volume_moment / sum.volume;
  return {sum.volume, sum.area, middle + offset, sum.spread - Products(offset) * sum.volume,
          std::move(areas)};
}

}  // namespace

void MassProperties::Include(const MassProperties& other) {
  const gp_XYZ apart = other.centroid - centroid;
  const double share = other.volume / (volume + other.volume);
  spread += other.spread + Products(apart) * (volume * share);
  centroid += apart * share;
  volume += other.volume;
  area += other.area;
}

MassProperties MassPropertiesOf(const TopoDS_Shape& solids) {
  AnalyticFaces analytic;
  return MassPropertiesOf(solids, analytic);
}

MassProperties MassPropertiesOf(const TopoDS_Shape& solids, AnalyticFaces& analytic) {
  MassProperties whole;
  for (const TopoDS_Shape& solid : PartsOf(solids, TopAbs_SOLID)) {
    const MassProperties one = PropertiesOfSolid(solid, analytic);
    whole.Include(one);
    Append(one.faces, whole.faces);
  }
  return whole;
}

}  // namespace mechc::worker
