#include "worker/io/step_reader.h"

#include <algorithm>
#include <sstream>

#include <Interface_Check.hxx>
#include <STEPConstruct_ExternRefs.hxx>
#include <STEPConstruct_UnitContext.hxx>
#include <STEPControl_Reader.hxx>
#include <StepData_StepModel.hxx>
#include <StepGeom_GeomRepContextAndGlobUnitAssCtxAndGlobUncertaintyAssCtx.hxx>
#include <StepGeom_GeometricRepresentationContextAndGlobalUnitAssignedContext.hxx>
#include <StepRepr_GlobalUnitAssignedContext.hxx>
#include <StepShape_ManifoldSolidBrep.hxx>
#include <TopExp_Explorer.hxx>
#include <TransferBRep.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/rejection/names.h"
#include "worker/checks/validity.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/transforms.h"

namespace mechc::worker {
namespace {

// A few assemblies, each of copies of the one before, could stand for any number of faces.
constexpr size_t kMostImportedFaces = 20000;

// Returns the text from the keyword that starts the file. A byte-order mark or a comment may
// come before that.
std::string ExchangeStructureIn(const std::string& bytes) {
  constexpr size_t kMostLeadingBytes = 4096;
  const std::string capitals = absl::AsciiStrToUpper(bytes);
  const size_t start = capitals.find("ISO-10303-21");
  if (start > kMostLeadingBytes) {
    const bool is_wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    const bool is_packed = bytes.starts_with("PK") || bytes.starts_with("\x1F\x8B");
    throw BadStepFile(Reason::kNotStep,
                      bytes.empty() ? "is empty"
                      : is_wide     ? "is in UTF-16, which STEP does not allow; save it as UTF-8"
                      : is_packed   ? "is compressed; unpack it"
                                    : "is not STEP, since it does not start with ISO-10303-21");
  }
  const size_t end = capitals.find("END-ISO-10303-21");
  if (end == std::string::npos)
    throw BadStepFile(Reason::kFileCutShort, "is cut short, since it has no END-ISO-10303-21");
  if (capitals.find("HEADER;", end) != std::string::npos)
    throw BadStepFile(Reason::kBadFile, "is several files, end to end; import each by itself");
  return bytes.substr(start);
}

template <typename Kind>
std::vector<Handle(Kind)> EntitiesIn(const STEPControl_Reader& reader) {
  const Handle(StepData_StepModel) model = reader.StepModel();
  std::vector<Handle(Kind)> entities;
  for (int i = 1; i <= model->NbEntities(); ++i) {
    if (const auto entity = Handle(Kind)::DownCast(model->Value(i))) entities.push_back(entity);
  }
  return entities;
}

template <typename Context>
bool HasLengthUnitIn(const STEPControl_Reader& reader) {
  return std::ranges::any_of(EntitiesIn<Context>(reader), [](const Handle(Context) & context) {
    STEPConstruct_UnitContext units;
    units.ComputeFactors(context->GlobalUnitAssignedContext());
    return units.LengthDone();
  });
}

// The kernel would take a file with no unit to be in mm.
void RequireUnit(const STEPControl_Reader& reader) {
  if (!HasLengthUnitIn<StepGeom_GeomRepContextAndGlobUnitAssCtxAndGlobUncertaintyAssCtx>(reader) &&
      !HasLengthUnitIn<StepGeom_GeometricRepresentationContextAndGlobalUnitAssignedContext>(reader))
    throw BadStepFile(Reason::kAmbiguous, "states no unit of length; export it again with one");
}

// An assembly may keep the shapes of its parts in other STEP files, and would come without them.
void RequireNoOtherFiles(const STEPControl_Reader& reader) {
  STEPConstruct_ExternRefs references(reader.WS());
  references.LoadExternRefs();
  for (int i = 1; i <= references.NbExternRefs(); ++i) {
    const char* name = references.FileName(i);
    const std::string ending = absl::AsciiStrToLower(name != nullptr ? name : "");
    if (!ending.ends_with(".step") && !ending.ends_with(".stp")) continue;
    throw BadStepFile(
        Reason::kBadFile,
        fmt::format("keeps a part in another file, {}; export it as one file", Quoted(name)));
  }
}

// The kernel leaves out a solid that it cannot read, or gives its faces with no solid.
void RequireEverySolid(const STEPControl_Reader& reader) {
  const auto process = reader.WS()->TransferReader()->TransientProcess();
  for (const auto& entity : EntitiesIn<StepShape_ManifoldSolidBrep>(reader)) {
    const TopoDS_Shape shape = TransferBRep::ShapeResult(process, entity);
    if (!shape.IsNull() && TopExp_Explorer(shape, TopAbs_SOLID).More()) continue;
    throw BadStepFile(Reason::kBadFile,
                      fmt::format("has a solid, #{}, that is damaged or not closed",
                                  reader.StepModel()->IdentLabel(entity)));
  }
}

size_t FaceCountOf(const TopoDS_Shape& shape, TopAbs_ShapeEnum outside = TopAbs_SHAPE) {
  size_t count = 0;
  for (TopExp_Explorer face(shape, TopAbs_FACE, outside); face.More(); face.Next()) {
    if (++count <= kMostImportedFaces) continue;
    throw BadStepFile(Reason::kTooIntricate,
                      fmt::format("has over {} faces, which is the most that a file may have",
                                  kMostImportedFaces));
  }
  return count;
}

TopoDS_Shape OwnCopyOf(const TopoDS_Shape& solid) {
  TopoDS_Shape copy = MovedCopy(solid.Located({}), solid.Location());
  if (IsValid(copy) && RoughVolume(copy) > 0) return copy;
  throw BadStepFile(Reason::kInvalidSolid,
                    fmt::format("has a solid that is not valid, which runs {}; mend it in the "
                                "program that made it",
                                InWords(LooseBounds(solid))));
}

}  // namespace

StepContents ReadStep(const std::string& bytes) {
  std::istringstream file(ExchangeStructureIn(bytes));
  STEPControl_Reader reader;
  if (reader.ReadStream("", file) != IFSelect_RetDone)
    throw BadStepFile(Reason::kBadFile, "starts and ends as STEP does, but cannot be parsed");
  if (reader.StepModel()->GlobalCheck(/*syntactic=*/true)->HasFailed())
    throw BadStepFile(Reason::kBadFile, "has a broken record, or refers to one that is missing");
  RequireNoOtherFiles(reader);
  reader.TransferRoots();
  const TopoDS_Shape all = reader.NbShapes() > 0 ? reader.OneShape() : Together({});
  FaceCountOf(all);
  RequireEverySolid(reader);

  StepContents contents{{}, FaceCountOf(all, TopAbs_SOLID)};
  for (TopExp_Explorer solid(all, TopAbs_SOLID); solid.More(); solid.Next())
    contents.solids.push_back(OwnCopyOf(solid.Current()));
  if (contents.solids.empty()) {
    throw BadStepFile(Reason::kNoSolid,
                      contents.loose_faces > 0
                          ? "holds no solid, but only surfaces; export it as a solid"
                          : "holds no solid");
  }
  RequireUnit(reader);
  return contents;
}

}  // namespace mechc::worker
