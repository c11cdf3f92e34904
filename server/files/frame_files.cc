#include "server/files/frame_files.h"

#include <fmt/format.h>

#include "core/export/step/writer.h"
#include "core/export/three_mf.h"
#include "server/files/names.h"

namespace mechc::server {
namespace {

step::Xyz ForStep(frame::Xyz xyz) { return {xyz.x, xyz.y, xyz.z}; }

// Adds the mesh as it lies on the bed, with the low corner of its box at the origin.
void AddPosed(const Mesh& mesh, const pieces::Pose& pose, Mesh& all) {
  const auto first = static_cast<uint32_t>(all.vertices.size());
  for (const auto& [x, y, z] : mesh.vertices) {
    const frame::Xyz posed = frame::DirectionIn(pose.bed, frame::Xyz{x, y, z} - pose.bed.origin);
    // Single precision leaves the face that lies on the bed a little uneven.
    constexpr double kOnBedMm = 1e-4;
    const auto single = [](double mm) { return mm < kOnBedMm ? 0 : static_cast<float>(mm); };
    all.vertices.push_back({single(posed.x), single(posed.y), single(posed.z)});
  }
  for (const auto& [a, b, c] : mesh.triangles)
    all.triangles.push_back({first + a, first + b, first + c});
}

}  // namespace

BuiltFrame::BuiltFrame(frame::Model checked)
    : model(std::move(checked)), title(TitleFor(model.name, "Frame")) {}

PicturedFrame BuiltFrame::Pictured() const {
  return {title, model, response, kit ? &*kit : nullptr,
          Mapped(solids, [](const BuiltPart& solid) { return &solid.mesh; })};
}

std::string AssemblyStep(const BuiltFrame& frame) {
  const std::string name = LabelFor(frame.model.name, "Frame");
  step::Writer writer(name);
  step::Product root{name};
  double uncertainty = step::kLeastUncertaintyMm;
  for (size_t i = 0; const pieces::Piece& piece : frame.kit.value().pieces) {
    const auto [solid, own_uncertainty] = writer.CopySolid(frame.solids[i++].step);
    uncertainty = std::max(uncertainty, own_uncertainty);
    const auto instance_of = [&](const pieces::Piece::Use& use) {
      const auto& [origin, x, y, z] = use.place;
      return step::Instance{FitForXml(use.name), writer.Placement(writer.Point(ForStep(origin)),
                                                                  ForStep(z), ForStep(x))};
    };
    root.components.push_back({piece.label, {solid}, {}, Mapped(piece.uses, instance_of)});
  }
  return std::move(writer).Finish(root, uncertainty);
}

std::string PlatedPieces(const BuiltFrame& frame) {
  // The printed pieces come first in a kit, so each has the same place among the objects.
  Mesh all;
  for (size_t i = 0; const pieces::Piece& piece : frame.kit.value().pieces) {
    if (!piece.IsPrinted()) break;
    AddPosed(frame.solids[i++].mesh, piece.pose, all);
    const std::string material =
        piece.material.name.empty() ? "" : fmt::format(" ({})", piece.material.name);
    all.objects.push_back(
        {FitForXml(fmt::format("{} {}{}", piece.label, piece.uses.front().owner, material)),
         all.triangles.size()});
  }
  return Write3mf(all, Mapped(frame.plates.spots, [](const pieces::Plates::Spot& spot) {
                    return BuildItem{
                        spot.piece,
                        {static_cast<float>(spot.corner.x), static_cast<float>(spot.corner.y), 0}};
                  }));
}

}  // namespace mechc::server
