#include "worker/step/part_step_file.h"

#include <algorithm>
#include <sstream>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRep_Tool.hxx>
#include <STEPControl_Reader.hxx>
#include <gp_Circ.hxx>
#include <gp_Sphere.hxx>

#include "core/history/frame.h"
#include "worker/checks/validity.h"
#include "worker/io/notices.h"
#include "worker/kernel/extent.h"
#include "worker/step/exact_faces.h"

namespace mechc::worker {
namespace {

// A file may read back this far off, as a share of the volume, the area or the box's diagonal.
constexpr double kMostDrift = 1e-5;

bool IsOffset(const TopoDS_Face& face) {
  return BRepAdaptor_Surface(face, /*R=*/false).GetType() == GeomAbs_OffsetSurface;
}

bool IsWideSphere(const TopoDS_Face& face) {
  const BRepAdaptor_Surface surface(face);
  return surface.GetType() == GeomAbs_Sphere &&
         surface.LastUParameter() - surface.FirstUParameter() > Radians(181);
}

// Returns whether a wide sphere is bounded by anything but its own circles of latitude. Newer
// versions of the kernel can take the wrong side of such a loop, even where ours reads it rightly.
bool HasSlantedLoop(const TopoDS_Face& face) {
  if (!IsWideSphere(face)) return false;
  const gp_Ax1 axis = BRepAdaptor_Surface(face).Sphere().Position().Axis();
  return std::ranges::any_of(PartsOf(face, TopAbs_EDGE), [&](const TopoDS_Shape& side) {
    const TopoDS_Edge& edge = TopoDS::Edge(side);
    if (BRep_Tool::Degenerated(edge) || BRep_Tool::IsClosed(edge, face)) return false;
    const BRepAdaptor_Curve curve(edge);
    return curve.GetType() != GeomAbs_Circle ||
           !curve.Circle().Axis().IsParallel(axis, part::kParallelAngle);
  });
}

// Pcurves spare a reader from fitting its own on a freeform face. But given them for a wide sphere,
// newer versions of the kernel can take the wrong side of a loop where ours does not.
std::vector<StepStyle> StylesFor(const std::vector<TopoDS_Face>& faces) {
  using enum StepStyle::Quartered;
  if (std::ranges::any_of(faces, IsWideSphere)) {
    std::vector<StepStyle> styles{
        {false, kSpheres}, {false, kRoundFaces}, {true, kSpheres}, {true, kRoundFaces}};
    if (std::ranges::none_of(faces, HasSlantedLoop)) styles.insert(styles.begin(), {false, kNone});
    return styles;
  }
  const bool first = std::ranges::any_of(faces, IsFreeform);
  std::vector<StepStyle> styles{
      {first, kNone}, {first, kRoundFaces}, {!first, kNone}, {!first, kRoundFaces}};
  if (std::ranges::any_of(faces, IsOffset)) styles.insert(styles.begin() + 1, {true, kNone, true});
  return styles;
}

bool ReadsBack(const std::string& step, const TopoDS_Shape& solids, const MassProperties& wanted) {
  std::istringstream file(step);
  STEPControl_Reader reader;
  if (reader.ReadStream("", file) != IFSelect_RetDone || reader.TransferRoots() == 0) return false;
  const Shapes read = PartsOf(reader.OneShape(), TopAbs_SOLID);
  if (read.size() != PartsOf(solids, TopAbs_SOLID).size() || !std::ranges::all_of(read, IsValid))
    return false;
  const MassProperties found = MassPropertiesOf(reader.OneShape());
  const double diagonal = std::sqrt(LooseBounds(solids).SquareExtent());
  // The kernel fits a small part's curves no closer for being small, so the skin may always move by
  // kMostDrift millimetres.
  const double drift = kMostDrift * std::max(1.0, wanted.area / wanted.volume);
  return std::abs(found.volume / wanted.volume - 1) <= drift &&
         std::abs(found.area / wanted.area - 1) <= drift &&
         (found.centroid - wanted.centroid).Modulus() <= drift * diagonal;
}

}  // namespace

std::string WritePartStep(const TopoDS_Shape& solids, const MassProperties& properties,
                          const StepNames& names) {
  if (IsExactInStep(solids)) return WriteStep(solids, names, {.has_pcurves = true});
  for (const StepStyle style : StylesFor(FacesOf(solids))) {
    const auto attempt = [&] {
      std::string step = WriteStep(solids, names, style);
      if (!ReadsBack(step, solids, properties)) throw Unsound("it reads back as another solid");
      return step;
    };
    if (std::optional<std::string> step = UnlessUnsound(attempt)) return *std::move(step);
  }
  throw Unsound("its STEP file does not read back as the same solid");
}

}  // namespace mechc::worker
