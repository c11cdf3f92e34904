#include "worker/kernel/taper.h"

#include <algorithm>

#include <BRepOffsetAPI_DraftAngle.hxx>
#include <BRepPrimAPI_MakePrism.hxx>
#include <gp_Pln.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/chains.h"
#include "worker/kernel/skins.h"
#include "worker/kernel/surfaces.h"
#include "worker/kernel/transforms.h"
#include "worker/sketch/offset.h"

namespace mechc::worker {
namespace {

// Past the tip of a cone its normal flips, so this also finds a round side that has closed.
void CheckTilt(const TopoDS_Face& face, const gp_Dir& way, double angle_deg) {
  constexpr double kSineSlack = 1e-5;
  for (const gp_Ax1& out : PointsOn(face)) {
    if (std::abs(out.Direction().Dot(way) - Direction(angle_deg).y) > kSineSlack)
      throw Unsound("a face does not have the draft's angle");
  }
}

// The kernel tilts only planes, cylinders and cones, and fails near a cone's tip. So here each side
// is fitted to the outline's offsets, level by level.
TopoDS_Shape FittedTaper(const TopoDS_Face& face, double height, double angle_deg) {
  const double inset = std::abs(height) * Tan(angle_deg);
  Shapes faces;
  std::array<std::vector<Chain>, 2> ends;
  for (const Chain& chain : ChainsOf(face)) {
    const Chain links = InSmoothPieces(chain);
    for (std::vector<Chain>& end : ends) end.emplace_back();
    for (size_t i = 0; i < links.size(); ++i) {
      const auto point_at = [&](double along, double up) {
        const double distance = -inset * up;
        const Link& before = links[(i + links.size() - 1) % links.size()];
        const double first = SharpCorner(before, links[i], distance).second;
        const double last = SharpCorner(links[i], links[(i + 1) % links.size()], distance).first;
        const Geom_Curve& curve = *links[i]->BasisCurve();
        const double parameter = std::lerp(first, last, along);
        if (last <= first || StretchBeside(curve, parameter, distance) <= 0)
          throw Unsound("a side of a draft closes");
        return PointBeside(curve, parameter, distance);
      };
      faces.push_back(FittedFace([&](double along, double up) {
        return point_at(along, up).Translated(gp_Vec(0, 0, height * up));
      }));
      for (const int up : {0, 1}) {
        ends.at(up).back().emplace_back(new Geom_TrimmedCurve(
            FittedCurve([&](double along) { return point_at(along, up); }), 0, 1));
      }
    }
  }
  for (const int up : {0, 1}) {
    for (const TopoDS_Face& end : FacesWithin(ends.at(up)))
      faces.push_back(MovedCopy(end, Shift({0, 0, height * up})));
  }
  return SewnSolid(faces);
}

Body TiltedPrism(const TopoDS_Face& face, double height, double angle_deg,
                 const part::Step& maker) {
  const Body prism = Body(BRepPrimAPI_MakePrism(face, gp_Vec(0, 0, height)), maker).Copy();
  const std::vector<TopoDS_Face> faces = FacesOf(prism.shape());
  std::vector<size_t> sides;
  for (size_t i = 0; i < faces.size(); ++i) {
    if (!LiesIn(faces[i], gp::OZ()) && !LiesIn(faces[i], gp_Ax1({0, 0, height}, gp::DZ())))
      sides.push_back(i);
  }
  return WithFacesTilted(prism, sides, gp_Ax1(gp::Origin(), {0, 0, height}), angle_deg, maker);
}

}  // namespace

Body WithFacesTilted(const Body& body, const std::vector<size_t>& places, const gp_Ax1& plane,
                     double angle_deg, const part::Step& maker) {
  const std::vector<TopoDS_Face> faces = FacesOf(body.shape());
  BRepOffsetAPI_DraftAngle draft(body.shape());
  for (const size_t place : places) {
    draft.Add(faces[place], plane.Direction(), Radians(angle_deg),
              gp_Pln(plane.Location(), plane.Direction()));
    if (!draft.AddDone()) throw Unsound("it cannot tilt a face");
  }
  TopTools_ListOfShape heir;
  const auto heirs = [&](const TopoDS_Shape& face) -> const TopTools_ListOfShape& {
    return heir = Listed({draft.ModifiedShape(face)});
  };
  Body tilted = body.Becoming(draft.Shape(), heirs, maker);
  const std::vector<TopoDS_Face> results = FacesOf(tilted.shape());
  for (const size_t place : places) {
    const TopoDS_Shape result = draft.ModifiedShape(faces[place]);
    const auto found =
        std::ranges::find_if(results, [&](const auto& face) { return face.IsSame(result); });
    if (found == results.end()) throw Unsound("it lost a face");
    CheckTilt(*found, plane.Direction(), angle_deg);
    tilted.EditLineage(result).Credit(maker);
  }
  return tilted;
}

Body TaperedPrism(const TopoDS_Face& face, double height, double angle_deg,
                  const part::Step& maker) {
  const auto tilted = [&] { return TiltedPrism(face, height, angle_deg, maker); };
  const std::optional<Body> exact =
      HasOnlyLinesAndCircles(face) ? UnlessUnsound(tilted) : std::nullopt;
  return exact ? *exact : Body(FittedTaper(face, height, angle_deg), maker);
}

}  // namespace mechc::worker
