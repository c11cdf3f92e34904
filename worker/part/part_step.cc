#include "worker/part/part_step.h"

#include <algorithm>
#include <sstream>

#include <BRepAdaptor_Surface.hxx>
#include <BRepBuilderAPI_Copy.hxx>
#include <STEPControl_Reader.hxx>
#include <ShapeUpgrade_ShapeDivideAngle.hxx>

#include "worker/part/notices.h"
#include "worker/part/shapes.h"
#include "worker/part/validity.h"
#include "worker/step.h"

namespace mechc::worker {
namespace {

// On a face that goes more than half way round, a reader may take the wrong side of a loop: of any
// on a sphere, or of a freeform one.
bool MayBeMisread(const TopoDS_Face& face) {
  const BRepAdaptor_Surface surface(face);
  const bool is_round = surface.GetType() >= GeomAbs_Cylinder && surface.GetType() <= GeomAbs_Torus;
  if (!is_round || surface.LastUParameter() - surface.FirstUParameter() < Radians(181))
    return false;
  return surface.GetType() == GeomAbs_Sphere || !HasOnlyLinesAndCircles(face);
}

bool ReadsBack(const std::string& step, double volume) {
  std::istringstream file(step);
  STEPControl_Reader reader;
  return reader.ReadStream("", file) == IFSelect_RetDone && reader.TransferRoots() > 0 &&
         std::ranges::all_of(PartsOf(reader.OneShape(), TopAbs_SOLID), IsValid) &&
         std::abs(RoughVolume(reader.OneShape()) / volume - 1) < 0.005;
}

}  // namespace

std::string WritePartStep(const TopoDS_Shape& solids, const std::string& name) {
  std::string step = WriteStep(solids, name);
  if (std::ranges::none_of(FacesOf(solids), MayBeMisread)) return step;
  const double volume = RoughVolume(solids);
  if (ReadsBack(step, volume)) return step;

  ShapeUpgrade_ShapeDivideAngle quarters(Radians(100), BRepBuilderAPI_Copy(solids));
  quarters.Perform();
  step = WriteStep(quarters.Result(), name);
  if (!ReadsBack(step, volume)) throw Unsound("its STEP file does not read back as the same solid");
  return step;
}

}  // namespace mechc::worker
