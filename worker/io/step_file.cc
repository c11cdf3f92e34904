#include "worker/io/step_file.h"

#include <sstream>
#include <stdexcept>

#include <APIHeaderSection_MakeHeader.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <GeomToStep_MakeAxis2Placement3d.hxx>
#include <Interface_Static.hxx>
#include <NCollection_UtfIterator.hxx>
#include <STEPControl_ActorWrite.hxx>
#include <STEPControl_Controller.hxx>
#include <ShapeCustom.hxx>
#include <StepBasic_Product.hxx>
#include <StepBasic_ProductDefinition.hxx>
#include <StepBasic_ProductDefinitionFormation.hxx>
#include <StepData_Protocol.hxx>
#include <StepData_StepModel.hxx>
#include <StepData_StepWriter.hxx>
#include <StepGeom_Axis2Placement3d.hxx>
#include <StepGeom_Direction.hxx>
#include <StepGeom_ElementarySurface.hxx>
#include <StepRepr_NextAssemblyUsageOccurrence.hxx>
#include <StepRepr_PropertyDefinition.hxx>
#include <StepRepr_Representation.hxx>
#include <StepShape_FaceSurface.hxx>
#include <StepShape_ManifoldSolidBrep.hxx>
#include <StepShape_ShapeDefinitionRepresentation.hxx>
#include <TCollection_HAsciiString.hxx>
#include <TopoDS_Iterator.hxx>
#include <TransferBRep.hxx>
#include <TransferBRep_ShapeMapper.hxx>
#include <Transfer_FinderProcess.hxx>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <gp_Sphere.hxx>

#include "worker/kernel/quarters.h"

namespace mechc::worker {
namespace {

Handle(TCollection_HAsciiString) Text(const std::string& text) {
  return new TCollection_HAsciiString(text.c_str());
}

// The kernel's writer cannot spell text beyond ASCII, so it writes these in place of the names.
// The root's is number 0.
std::string Placeholder(size_t number) { return fmt::format("@name{}@", number); }

// Returns the name as ISO 10303-21 spells a string.
std::string Spelt(const std::string& name) {
  std::string spelt;
  for (NCollection_Utf8Iter letter(name.c_str()); *letter != 0; ++letter) {
    const uint32_t code = *letter;
    if (code > 0xffff) {
      spelt += fmt::format(R"(\X4\{:08X}\X0\)", code);
    } else if (code < ' ' || code > '~' || code == '\'' || code == '\\') {
      spelt += fmt::format(R"(\X2\{:04X}\X0\)", code);
    } else {
      spelt += static_cast<char>(code);
    }
  }
  return spelt;
}

// The kernel's own writer makes every compound an assembly, or none. With this one, only a compound
// of compounds is an assembly, so a body of several solids is still one product.
class Controller : public STEPControl_Controller {
 public:
  Controller() { myAdaptorWrite = new Actor; }

 private:
  struct Actor : STEPControl_ActorWrite {
    bool IsAssembly(TopoDS_Shape& shape) const override {
      const TopoDS_Iterator first(shape);
      return first.More() && first.Value().ShapeType() == TopAbs_COMPOUND;
    }
  };
};

// This does not use STEPControl_Writer, whose session adds a quarter to the time.
Handle(Transfer_FinderProcess) Transfer(const TopoDS_Shape& shape, bool has_pcurves) {
  static const Handle(XSControl_Controller) controller = new Controller;
  Interface_Static::SetIVal("write.surfacecurve.mode", has_pcurves ? 1 : 0);
  Interface_Static::SetIVal("write.step.assembly", 0);
  const auto model = Handle(StepData_StepModel)::DownCast(controller->NewModel());
  model->SetLocalLengthUnit(1);
  Handle(Transfer_FinderProcess) process = new Transfer_FinderProcess;
  process->SetModel(model);
  if (controller->TransferWriteShape(shape, process, model, /*modetrans=*/0) != IFSelect_RetDone) {
    throw std::runtime_error("it cannot put its solid in STEP's terms");
  }
  return process;
}

// Names the product that the shape became, and the solids in it.
void NameProduct(const Handle(Transfer_FinderProcess) & process, const TopoDS_Shape& shape,
                 const std::string& name) {
  Handle(StepShape_ShapeDefinitionRepresentation) definition;
  if (!process->FindTypedTransient(TransferBRep::ShapeMapper(process, shape),
                                   STANDARD_TYPE(StepShape_ShapeDefinitionRepresentation),
                                   definition)) {
    throw std::runtime_error("it cannot find the product that it wrote");
  }
  const Handle(StepBasic_Product) product = definition->Definition()
                                                .PropertyDefinition()
                                                ->Definition()
                                                .ProductDefinition()
                                                ->Formation()
                                                ->OfProduct();
  product->SetId(Text(name));
  product->SetName(Text(name));
  for (const auto& item : definition->UsedRepresentation()->Items()->Array1()) {
    if (item->IsKind(STANDARD_TYPE(StepShape_ManifoldSolidBrep))) item->SetName(Text(name));
  }
}

// Readers often fail on a face that touches a pole of its sphere. So each quarter is given a sphere
// that is turned to put the poles and the seam far from it. The shape does not change.
void TurnSpheres(const Handle(Transfer_FinderProcess) & process, const TopoDS_Shape& quartered) {
  for (const TopoDS_Face& face : FacesOf(quartered)) {
    const BRepAdaptor_Surface surface(face);
    Handle(StepShape_FaceSurface) written;
    if (surface.GetType() != GeomAbs_Sphere ||
        !process->FindTypedTransient(TransferBRep::ShapeMapper(process, face),
                                     STANDARD_TYPE(StepShape_FaceSurface), written)) {
      continue;
    }
    const gp_Ax3 axes = surface.Sphere().Position();
    const gp_Vec outward(
        axes.Location(),
        surface.Value((surface.FirstUParameter() + surface.LastUParameter()) / 2, 0));
    const gp_Ax2 turned(axes.Location(), outward.Crossed(axes.Direction()), -outward);
    const auto turn = GeomToStep_MakeAxis2Placement3d(turned).Value();
    const auto placement =
        Handle(StepGeom_ElementarySurface)::DownCast(written->FaceGeometry())->Position();
    placement->Axis()->SetDirectionRatios(turn->Axis()->DirectionRatios());
    placement->RefDirection()->SetDirectionRatios(turn->RefDirection()->DirectionRatios());
  }
}

// Replaces the clock's time, and the numbers that count up from one job to the next.
void Sign(const Handle(StepData_StepModel) & model) {
  APIHeaderSection_MakeHeader header(model);
  header.SetName(Text(Placeholder(0)));
  header.SetDescriptionValue(1, Text(Placeholder(0)));
  header.SetTimeStamp(Text("2000-01-01T00:00:00"));
  header.SetAuthorValue(1, Text(""));
  header.SetOrganizationValue(1, Text(""));
  header.SetOriginatingSystem(Text("mechc"));
  header.SetAuthorisation(Text(""));
  for (int i = 1, uses = 0; i <= model->NbEntities(); ++i) {
    const auto use = Handle(StepRepr_NextAssemblyUsageOccurrence)::DownCast(model->Value(i));
    if (use.IsNull()) continue;
    use->SetId(Text(std::to_string(++uses)));
    use->SetName(use->RelatedProductDefinition()->Formation()->OfProduct()->Name());
  }
}

}  // namespace

std::string WriteStep(const TopoDS_Shape& solids, const StepNames& names, StepStyle style) {
  TopoDS_Shape shape = solids;
  if (style.fits_offsets) {
    shape = ShapeCustom::ConvertToBSpline(shape, /*extrMode=*/false, /*revolMode=*/false,
                                          /*offsetMode=*/true);
  }
  if (style.quartered == StepStyle::kSpheres) shape = WithSpheresInQuarters(shape);
  if (style.quartered == StepStyle::kRoundFaces) shape = InQuarters(shape);
  const Handle(Transfer_FinderProcess) process = Transfer(shape, style.has_pcurves);
  if (style.quartered != StepStyle::kNone && !style.has_pcurves) TurnSpheres(process, shape);
  std::vector<std::pair<std::string, std::string>> spellings;
  const auto name_product = [&](const TopoDS_Shape& product, const std::string& name) {
    NameProduct(process, product,
                spellings.emplace_back(Placeholder(spellings.size()), Spelt(name)).first);
  };
  name_product(shape, names.root);
  TopoDS_Iterator components(shape);
  for (const std::string& name : names.components) {
    name_product(components.Value(), name);
    components.Next();
  }
  const auto model = Handle(StepData_StepModel)::DownCast(process->Model());
  Sign(model);
  StepData_StepWriter text(model);
  text.SendModel(Handle(StepData_Protocol)::DownCast(model->Protocol()));
  std::ostringstream file;
  if (!text.Print(file)) throw std::runtime_error("it cannot write the file");
  return absl::StrReplaceAll(file.str(), spellings);
}

}  // namespace mechc::worker
