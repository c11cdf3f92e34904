#include "worker/checks/validity.h"

#include <algorithm>
#include <functional>
#include <set>

#include <BRepAdaptor_Surface.hxx>
#include <BRepAlgoAPI_Check.hxx>
#include <BRepCheck_Analyzer.hxx>
#include <BRepCheck_Shell.hxx>
#include <BRepCheck_Solid.hxx>
#include <BRepTools.hxx>
#include <BRep_Builder.hxx>
#include <TopTools_MapOfShape.hxx>
#include <TopoDS_Wire.hxx>

#include "core/geometry/mapped.h"
#include "worker/kernel/box_tree.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/face_rays.h"
#include "worker/kernel/second_core.h"

namespace mechc::worker {
namespace {

// The kernel compares each of a face's wires with every other, which takes 20 s for 2000 wires.
constexpr int kMostWiresAtOnce = 24;

bool IsCrowded(const TopoDS_Face& face) { return face.NbChildren() > kMostWiresAtOnce; }

// Checks a few holes at a time, together with the outline and any other holes near them.
bool IsValidInGroups(const TopoDS_Face& face) {
  const TopoDS_Wire outline = BRepTools::OuterWire(face);
  Shapes holes = PartsOf(face, TopAbs_WIRE);
  std::erase_if(holes, [&](const TopoDS_Shape& wire) { return wire.IsSame(outline); });
  const std::vector<Bnd_Box> boxes = Mapped(holes, LooseBounds);
  const BoxTree tree(boxes);

  for (size_t first = 0; first < holes.size(); first += kMostWiresAtOnce) {
    std::set<size_t> group;
    for (size_t i = first; i < std::min(first + kMostWiresAtOnce, holes.size()); ++i) {
      const std::vector<size_t> near = tree.Meeting(boxes[i]);
      group.insert(std::ranges::lower_bound(near, i), near.end());
    }
    TopoDS_Shape sample = face.EmptyCopied();
    BRep_Builder().Add(sample, outline);
    for (const size_t i : group) BRep_Builder().Add(sample, holes[i]);
    if (!BRepCheck_Analyzer(sample).IsValid()) return false;
  }
  return true;
}

bool IsOneClosedSkin(const TopoDS_Shape& shell) {
  BRepCheck_Shell check(TopoDS::Shell(shell));
  return check.Status().First() == BRepCheck_NoError && check.Closed() == BRepCheck_NoError &&
         check.Orientation() == BRepCheck_NoError;
}

// Returns whether the whole surface under the face looks well away from the point.
bool LooksAwayFrom(const gp_Pnt& point, const TopoDS_Face& face) {
  constexpr double kLeastCosine = 0.02;
  const BRepAdaptor_Surface surface(face);
  const auto count = [&](int spans) {
    return surface.GetType() == GeomAbs_Plane ? 1 : std::max(16, 4 * spans);
  };
  const int columns = count(surface.NbUIntervals(GeomAbs_CN));
  const int rows = count(surface.NbVIntervals(GeomAbs_CN));
  const double sign = face.Orientation() == TopAbs_REVERSED ? -1 : 1;
  for (int i = 0; i <= columns; ++i) {
    for (int j = 0; j <= rows; ++j) {
      gp_Pnt at;
      gp_Vec du;
      gp_Vec dv;
      surface.D1(std::lerp(surface.FirstUParameter(), surface.LastUParameter(), 1.0 * i / columns),
                 std::lerp(surface.FirstVParameter(), surface.LastVParameter(), 1.0 * j / rows), at,
                 du, dv);
      const gp_Vec normal = du.Crossed(dv) * sign;
      const gp_Vec out(point, at);
      if (normal.Dot(out) <= kLeastCosine * normal.Magnitude() * out.Magnitude()) return false;
    }
  }
  return true;
}

// If all of a closed skin looks away from a point, every ray from that point leaves it equally
// often. If that is once, the skin cannot meet itself. Most lofts are so.
bool IsStarShaped(const TopoDS_Shape& shape) {
  if (PartsOf(shape, TopAbs_SHELL).size() != 1) return false;
  const Bnd_Box box = LooseBounds(shape);
  const gp_Pnt centre = (box.CornerMin().XYZ() + box.CornerMax().XYZ()) / 2;
  const std::vector<TopoDS_Face> faces = FacesOf(shape);
  if (!std::ranges::all_of(faces, std::bind_front(LooksAwayFrom, centre))) return false;
  const gp_Lin line(centre, gp_Dir(0.5711, 0.7583, 0.3137));  // It is unlikely to meet an edge.
  size_t crossings = 0;
  for (const TopoDS_Face& face : faces) crossings += FaceRays(face).Crossings(line).size();
  return crossings == 2;
}

}  // namespace

bool IsValid(const TopoDS_Shape& solid) { return IsValidGiven({}, solid); }

bool IsValidGiven(const Shapes& sound_faces, const TopoDS_Shape& solid) {
  TopTools_MapOfShape sound;
  for (const TopoDS_Shape& face : sound_faces) sound.Add(face);
  Shapes plain;
  for (const TopoDS_Face& face : FacesOf(solid)) {
    if (sound.Contains(face)) continue;
    if (!IsCrowded(face)) plain.push_back(face);
    if (IsCrowded(face) && !IsValidInGroups(face)) return false;
  }
  return BRepCheck_Analyzer(Together(plain)).IsValid() &&
         std::ranges::all_of(PartsOf(solid, TopAbs_SHELL), IsOneClosedSkin) &&
         BRepCheck_Solid(TopoDS::Solid(solid)).Status().First() == BRepCheck_NoError;
}

bool CrossesItself(const TopoDS_Shape& shape) {
  if (IsStarShaped(shape)) return false;
  BRepAlgoAPI_Check check;
  check.SetData(shape, /*bTestSE=*/false, /*bTestSI=*/true);
  const SecondCore second_core(shape);
  check.SetRunParallel(SecondCore::IsInUse());
  check.Perform();
  return !check.IsValid();
}

}  // namespace mechc::worker
