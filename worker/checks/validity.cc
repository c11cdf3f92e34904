#include "worker/checks/validity.h"

#include <algorithm>
#include <span>

#include <BRepAlgoAPI_Check.hxx>
#include <BRepCheck_Analyzer.hxx>
#include <BRepCheck_Shell.hxx>
#include <BRepCheck_Solid.hxx>
#include <BRepTools.hxx>
#include <BRep_Builder.hxx>
#include <TopoDS_Wire.hxx>

#include "worker/kernel/extent.h"
#include "worker/kernel/shapes.h"

namespace mechc::worker {
namespace {

// The kernel compares each of a face's wires with every other, which takes 20 s for 2000 wires.
constexpr int kMostWiresAtOnce = 24;

bool IsCrowded(const TopoDS_Face& face) { return face.NbChildren() > kMostWiresAtOnce; }

// Checks a few holes at a time, together with the outline and any other holes near them.
bool IsValidInGroups(const TopoDS_Face& face) {
  if (!IsCrowded(face)) return BRepCheck_Analyzer(face).IsValid();
  const TopoDS_Wire outline = BRepTools::OuterWire(face);
  Shapes holes = PartsOf(face, TopAbs_WIRE);
  std::erase_if(holes, [&](const TopoDS_Shape& wire) { return wire.IsSame(outline); });
  std::vector<Bnd_Box> boxes(holes.size());
  std::ranges::transform(holes, boxes.begin(), LooseBounds);

  for (size_t first = 0; first < holes.size(); first += kMostWiresAtOnce) {
    const auto group =
        std::span(boxes).subspan(first, std::min<size_t>(kMostWiresAtOnce, holes.size() - first));
    TopoDS_Shape sample = face.EmptyCopied();
    BRep_Builder().Add(sample, outline);
    for (size_t i = first; i < holes.size(); ++i) {
      const auto is_near = [&](const Bnd_Box& box) { return !box.IsOut(boxes[i]); };
      if (std::ranges::any_of(group, is_near)) BRep_Builder().Add(sample, holes[i]);
    }
    if (!BRepCheck_Analyzer(sample).IsValid()) return false;
  }
  return true;
}

bool IsClosed(const TopoDS_Shape& shell) {
  BRepCheck_Shell check(TopoDS::Shell(shell));
  return check.Closed() == BRepCheck_NoError && check.Orientation() == BRepCheck_NoError;
}

}  // namespace

bool IsValid(const TopoDS_Shape& solid) {
  const std::vector<TopoDS_Face> faces = FacesOf(solid);
  if (std::ranges::none_of(faces, IsCrowded)) return BRepCheck_Analyzer(solid).IsValid();
  return std::ranges::all_of(faces, IsValidInGroups) &&
         std::ranges::all_of(PartsOf(solid, TopAbs_SHELL), IsClosed) &&
         BRepCheck_Solid(TopoDS::Solid(solid)).Status().First() == BRepCheck_NoError;
}

bool CrossesItself(const TopoDS_Shape& shape) {
  return !BRepAlgoAPI_Check(shape, /*bTestSE=*/false, /*bTestSI=*/true).IsValid();
}

}  // namespace mechc::worker
