#include "worker/io/watson_mesher.h"

#include <BRepMesh_Context.hxx>
#include <BRepMesh_ModelHealer.hxx>
#include <IMeshData_Face.hxx>
#include <IMeshData_Model.hxx>

namespace mechc::worker {
namespace {

class LenientHealer : public BRepMesh_ModelHealer {
  bool performInternal(const Handle(IMeshData_Model) & model,
                       const IMeshTools_Parameters& parameters,
                       const Message_ProgressRange& progress) override {
    const bool is_done = BRepMesh_ModelHealer::performInternal(model, parameters, progress);
    for (int i = 0; i < model->FacesNb(); ++i) model->GetFace(i)->UnsetStatus(IMeshData_Failure);
    return is_done;
  }
};

}  // namespace

Handle(IMeshTools_Context) WatsonMesher() {
  Handle(IMeshTools_Context) context = new BRepMesh_Context(IMeshTools_MeshAlgoType_Watson);
  context->SetModelHealer(new LenientHealer);
  return context;
}

}  // namespace mechc::worker
