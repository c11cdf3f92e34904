#include "core/pieces/history_writer.h"

#include <fmt/format.h>

#include "core/font/lettering.h"
#include "core/sketch/outlines.h"

namespace mechc::pieces {
namespace {

using part::Number;

part::Vector VectorOf(Xyz xyz) {
  return {Number::Constant(xyz.x), Number::Constant(xyz.y), Number::Constant(xyz.z)};
}

}  // namespace

void HistoryWriter::StartBody(const std::string& name) {
  history_.results.push_back(history_.bodies.size());
  history_.bodies.push_back(name);
}

void HistoryWriter::Drill(const Axes& mouth, double diameter, double depth) {
  Combine(part::Cylinder{Number::Constant(diameter / 2), Number::Constant(depth + kOvershootMm),
                         VectorOf(mouth.z), /*is_centred=*/false},
          part::Boolean::kCut, mouth.origin - mouth.z * depth);
}

void HistoryWriter::Engrave(const std::string& text, const LabelPatch& patch) {
  // No letter of a label is wider than this many times the height of a capital.
  constexpr double kWidestLetter = 1.05;
  constexpr double kLeastHeightMm = 1;
  constexpr double kMostHeightMm = 7;
  const double fitting =
      std::min(patch.size.y, patch.size.x / (kWidestLetter * static_cast<double>(text.size())));
  const double height = std::clamp(fitting, kLeastHeightMm, kMostHeightMm);
  part::Sketch sketch;
  sketch.figure =
      part::Lettering{text, Number::Constant(height), SetText(LettersOf(text), Alignment::kCentre)};
  Extrude(std::move(sketch), patch.axes, -patch.depth, kOvershootMm, 0, part::Boolean::kCut);
}

void HistoryWriter::Move(Xyz offset) { Do(part::Move{}, offset); }

void HistoryWriter::Extrude(const Prism& prism, part::Boolean boolean) {
  part::Sketch sketch;
  sketch.grow = Number::Constant(prism.grow);
  sketch.figure = part::DrawnBody{{prism.outline}};
  sketch.contours = {part::ContourOf(prism.outline)};
  Extrude(std::move(sketch), prism.axes, prism.from, prism.to, prism.draft_deg, boolean);
}

void HistoryWriter::Extrude(part::Sketch sketch, const Axes& axes, double from, double to,
                            double draft_deg, part::Boolean boolean) {
  sketch.path = fmt::format("sketches[{}]", history_.sketches.size());
  sketch.plane = {VectorOf(axes.origin + axes.z * from), VectorOf(axes.z), VectorOf(axes.x)};
  sketch.up = sketch.plane.z;
  Combine(part::Extrude{.sketch = history_.sketches.size(),
                        .end = Number::Constant(std::abs(to - from)),
                        .direction = VectorOf(to > from ? axes.z : axes.z * -1),
                        .draft_deg = Number::Constant(draft_deg)},
          boolean);
  history_.sketches.push_back(std::move(sketch));
}

void HistoryWriter::Combine(part::Solid::Shape shape, part::Boolean boolean, Xyz origin) {
  Do(part::Solid{std::move(shape), boolean}, origin);
}

void HistoryWriter::Do(part::Operation operation, Xyz origin) {
  history_.steps.push_back({.path = fmt::format("steps[{}]", history_.steps.size()),
                            .body = history_.results.back(),
                            .frame = {VectorOf(origin)},
                            .operation = std::move(operation)});
}

part::Polyhedron Frustum(const std::vector<Xyz>& base, const std::vector<Xyz>& top) {
  part::Polyhedron solid{{{base.rbegin(), base.rend()}, top}};
  for (size_t i = 0; i < base.size(); ++i) {
    const size_t next = (i + 1) % base.size();
    solid.faces.push_back({base[i], base[next], top[next], top[i]});
  }
  return solid;
}

}  // namespace mechc::pieces
