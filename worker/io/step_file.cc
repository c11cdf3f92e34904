#include "worker/io/step_file.h"

#include <sstream>
#include <stdexcept>

#include <APIHeaderSection_MakeHeader.hxx>
#include <Interface_Static.hxx>
#include <NCollection_UtfIterator.hxx>
#include <StepBasic_Product.hxx>
#include <StepData_Protocol.hxx>
#include <StepData_StepModel.hxx>
#include <StepData_StepWriter.hxx>
#include <StepShape_ManifoldSolidBrep.hxx>
#include <TCollection_HAsciiString.hxx>
#include <Transfer_FinderProcess.hxx>
#include <XSControl_Controller.hxx>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

namespace mechc::worker {
namespace {

Handle(TCollection_HAsciiString) Text(const std::string& text) {
  return new TCollection_HAsciiString(text.c_str());
}

// The kernel's writer cannot spell text beyond ASCII, so the name goes in once it is done.
constexpr const char* kNameToCome = "@name@";

// As ISO 10303-21 spells a string.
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

// In place of the clock's time, and of names that count the jobs.
void Sign(const Handle(StepData_StepModel) & model) {
  APIHeaderSection_MakeHeader header(model);
  header.SetName(Text(kNameToCome));
  header.SetDescriptionValue(1, Text(kNameToCome));
  header.SetTimeStamp(Text("2000-01-01T00:00:00"));
  header.SetAuthorValue(1, Text(""));
  header.SetOrganizationValue(1, Text(""));
  header.SetOriginatingSystem(Text("mechc"));
  header.SetAuthorisation(Text(""));
  for (int i = 1; i <= model->NbEntities(); ++i) {
    if (const auto product = Handle(StepBasic_Product)::DownCast(model->Value(i))) {
      product->SetId(Text(kNameToCome));
      product->SetName(Text(kNameToCome));
    } else if (const auto body = Handle(StepShape_ManifoldSolidBrep)::DownCast(model->Value(i))) {
      body->SetName(Text(kNameToCome));
    }
  }
}

// Not by STEPControl_Writer, whose session adds a quarter to the time and does nothing for us.
Handle(StepData_StepModel) ModelOf(const TopoDS_Shape& solid, bool has_pcurves) {
  static const Handle(XSControl_Controller) controller = XSControl_Controller::Recorded("STEP");
  Interface_Static::SetIVal("write.surfacecurve.mode", has_pcurves ? 1 : 0);
  Interface_Static::SetIVal("write.step.assembly", 0);  // Several solids are still one product.
  auto model = Handle(StepData_StepModel)::DownCast(controller->NewModel());
  model->SetLocalLengthUnit(1);
  const Handle(Transfer_FinderProcess) process = new Transfer_FinderProcess;
  process->SetModel(model);
  if (controller->TransferWriteShape(solid, process, model, /*modetrans=*/0) != IFSelect_RetDone) {
    throw std::runtime_error("it cannot put its solid in STEP's terms");
  }
  return model;
}

}  // namespace

std::string WriteStep(const TopoDS_Shape& solid, const std::string& name, bool has_pcurves) {
  const Handle(StepData_StepModel) model = ModelOf(solid, has_pcurves);
  Sign(model);
  StepData_StepWriter text(model);
  text.SendModel(Handle(StepData_Protocol)::DownCast(model->Protocol()));
  std::ostringstream file;
  if (!text.Print(file)) throw std::runtime_error("it cannot write the file");
  return absl::StrReplaceAll(file.str(), {{kNameToCome, Spelt(name)}});
}

}  // namespace mechc::worker
