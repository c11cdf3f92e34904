#include "worker/query/body.h"

#include <algorithm>

#include <BRepAdaptor_Surface.hxx>
#include <BRepBuilderAPI_Transform.hxx>

#include "worker/checks/validity.h"
#include "worker/io/notices.h"

namespace mechc::worker {

Body::Body(const TopoDS_Shape& solids) : shape_(Together(PartsOf(solids, TopAbs_SOLID))) {}

Body::Body(const TopoDS_Shape& solids, const part::Step& maker, const Shapes& sound_faces)
    : Body(solids) {
  Claim(maker, sound_faces);
}

Body Body::Primitive(const TopoDS_Shape& solid, const part::Step& maker) {
  return {solid, maker, PartsOf(solid, TopAbs_FACE)};
}

Body::Body(const TopoDS_Shape& solids, const std::vector<const Body*>& sources, const Heirs& heirs)
    : Body(solids) {
  for (const Body* source : sources) {
    for (const TopoDS_Face& face : FacesOf(source->shape_)) {
      const Lineage& lineage = source->LineageOf(face);
      EditLineage(face).Merge(lineage);
      for (const TopoDS_Shape& heir : heirs(face)) EditLineage(heir).Merge(lineage);
    }
  }
}

Body::Body(const TopoDS_Shape& solids, std::vector<Lineage> lineages, double rough_volume)
    : Body(solids) {
  volume_ = rough_volume;
  for (size_t i = 0; const TopoDS_Face& face : FacesOf(shape_))
    lineages_->emplace(face, std::move(lineages.at(i++)));
}

Body Body::Becoming(const TopoDS_Shape& solids, const Heirs& heirs, const part::Step& maker) const {
  Body result(solids, {this}, heirs);
  result.Claim(maker);
  return result;
}

const TopTools_ListOfShape& Body::Unchanged(const TopoDS_Shape& /*face*/) {
  static const TopTools_ListOfShape none;
  return none;
}

Body Body::Gathered(const std::vector<Body>& bodies) {
  Shapes shapes;
  std::vector<const Body*> sources;
  for (const Body& body : bodies) {
    shapes.push_back(body.shape_);
    sources.push_back(&body);
  }
  Body all(Together(shapes), sources, Unchanged);
  for (const Body& body : bodies) all.volume_ += body.volume_;
  return all;
}

std::vector<Body> Body::Solids() const {
  std::vector<Body> solids;
  const bool is_known = shape_.NbChildren() == 1 && volume_ > 0;
  for (const TopoDS_Shape& solid : PartsOf(shape_, TopAbs_SOLID)) {
    Body one(solid);
    one.volume_ = is_known ? volume_ : RoughVolume(solid);
    for (const TopoDS_Face& face : FacesOf(solid)) one.lineages_->emplace(face, LineageOf(face));
    solids.push_back(std::move(one));
  }
  return solids;
}

void Body::CountAsCopy(const part::Instance& instance) {
  for (const TopoDS_Face& face : FacesOf(shape_)) EditLineage(face).CountAsCopy(instance);
}

Lineage& Body::EditLineage(const TopoDS_Shape& face) {
  if (lineages_.use_count() > 1) lineages_ = std::make_shared<Lineages>(*lineages_);
  return (*lineages_)[face];
}

void Body::Claim(const part::Step& maker, const Shapes& sound_faces) {
  if (empty()) throw Unsound("it gave no solid");
  for (const TopoDS_Face& face : FacesOf(shape_)) {
    if (!lineages_->contains(face)) EditLineage(face).Credit(maker);
  }
  Check(sound_faces);
}

// The kernel calls some broken solids done, and some that are inside out.
void Body::Check(const Shapes& sound_faces) {
  for (const TopoDS_Face& face : FacesOf(shape_)) {
    if (!lineages_->contains(face)) throw Unsound("it cannot say where a face came from");
  }
  StoreFlatPcurves(shape_);
  volume_ = 0;
  for (const TopoDS_Shape& solid : PartsOf(shape_, TopAbs_SOLID)) {
    if (!IsValidGiven(sound_faces, solid)) throw Unsound("its solid is not valid");
    const double volume = RoughVolume(solid);
    if (!(volume > kLeastVolumeMm3)) throw Unsound("its solid has no volume");
    volume_ += volume;
  }
}

Body Body::Copy(const gp_Trsf& move) const {
  return WithShape(BRepBuilderAPI_Transform(shape_, move, /*Copy=*/true));
}

Body Body::WithShape(const TopoDS_Shape& twin) const {
  const auto lineage_of = [this](const TopoDS_Face& face) { return LineageOf(face); };
  return {twin, Mapped(FacesOf(shape_), lineage_of), volume_};
}

bool IsOfThread(const TopoDS_Face& face, const Body& body) {
  return part::ShapeOf<part::Thread>(body.MakerOf(face)) != nullptr &&
         BRepAdaptor_Surface(face, /*R=*/false).GetType() != GeomAbs_Plane;
}

bool HasHalves(const Body& body) {
  const auto is_cut = [&](const TopoDS_Face& face) {
    const auto* split = std::get_if<part::Split>(&body.MakerOf(face).operation);
    return split != nullptr && split->keep == part::Split::kBoth;
  };
  return body.shape().NbChildren() > 1 && std::ranges::any_of(FacesOf(body.shape()), is_cut);
}

bool IsImportedAssembly(const Body& body) {
  const auto is_imported = [&](const TopoDS_Face& face) {
    return part::ShapeOf<part::Import>(body.MakerOf(face)) != nullptr;
  };
  return body.shape().NbChildren() > 1 && std::ranges::any_of(FacesOf(body.shape()), is_imported);
}

std::vector<const part::Step*> MakersOf(const Shapes& faces, const Body& body) {
  std::vector<const part::Step*> makers;
  for (const TopoDS_Shape& face : faces) makers.push_back(&body.MakerOf(face));
  std::ranges::sort(makers);  // The steps lie in one vector, in the order that they run.
  makers.erase(std::ranges::unique(makers).begin(), makers.end());
  return makers;
}

}  // namespace mechc::worker
