#include "worker/part/body.h"

#include <BRepBuilderAPI_Transform.hxx>

#include "worker/part/notices.h"
#include "worker/part/validity.h"

namespace mechc::worker {

Body::Body(const TopoDS_Shape& solids) : shape_(Together(PartsOf(solids, TopAbs_SOLID))) {}

Body::Body(const TopoDS_Shape& solids, const part::Step& maker) : Body(solids) { Claim(maker); }

Body::Body(const TopoDS_Shape& solids, const std::vector<const Body*>& sources,
           const History& history)
    : Body(solids) {
  for (const Body* source : sources) {
    for (const TopoDS_Face& face : FacesOf(source->shape_)) {
      const auto pass_to = [&](const TopoDS_Shape& heir) {
        if (!makers_.IsBound(heir)) makers_.Bind(heir, &source->MakerOf(face));
      };
      pass_to(face);
      for (const TopoDS_Shape& heir : history(face)) pass_to(heir);
    }
  }
}

Body Body::Becoming(const TopoDS_Shape& solids, const History& history,
                    const part::Step& maker) const {
  Body result(solids, {this}, history);
  result.Claim(maker);
  return result;
}

void Body::Claim(const part::Step& maker) {
  if (empty()) throw Unsound("it gave no solid");
  for (const TopoDS_Face& face : FacesOf(shape_)) {
    if (!makers_.IsBound(face)) makers_.Bind(face, &maker);
  }
  Check();
}

// The kernel calls some broken solids done, and some that are inside out.
void Body::Check() {
  for (const TopoDS_Face& face : FacesOf(shape_)) {
    if (!makers_.IsBound(face)) throw Unsound("it cannot say where a face came from");
  }
  volume_ = 0;
  for (const TopoDS_Shape& solid : PartsOf(shape_, TopAbs_SOLID)) {
    if (!IsValid(solid)) throw Unsound("its solid is not valid");
    const double volume = RoughVolume(solid);
    if (!(volume > kLeastVolumeMm3)) throw Unsound("its solid has no volume");
    volume_ += volume;
  }
}

Body Body::Copy(const gp_Trsf& move) const {
  Body copy(BRepBuilderAPI_Transform(shape_, move, /*Copy=*/true).Shape());
  copy.volume_ = volume_;
  const std::vector<TopoDS_Face> faces = FacesOf(shape_);
  const std::vector<TopoDS_Face> copies = FacesOf(copy.shape_);
  for (size_t i = 0; i < faces.size(); ++i) copy.makers_.Bind(copies.at(i), &MakerOf(faces[i]));
  return copy;
}

}  // namespace mechc::worker
