// The kind of sketch that is a body of a DXF or SVG file among the request's inputs.

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "core/drawing/bounds.h"
#include "core/drawing/reader.h"
#include "core/intent/kinds/kinds.h"
#include "core/sketch/outlines.h"

namespace mechc::part {
namespace {

std::string_view TextOf(Params& params, std::string_view name) {
  if (const auto* text = params.Raw(name).If<std::string>()) return *text;
  if (params.Has(name)) params.rejection.Add(MustBe(params.Path(name), params.Raw(name), "text"));
  return "";
}

std::vector<std::string_view> LayersOf(Params& params) {
  const auto* list = params.Raw("layers").If<List>();
  if (list == nullptr) {
    return params.Has("layers") ? std::vector{TextOf(params, "layers")}
                                : std::vector<std::string_view>();
  }
  std::vector<std::string_view> layers;
  for (const Value& item : *list) {
    const auto* name = item.If<std::string>();
    if (name == nullptr) {
      params.rejection.Add(MustBe(params.Path("layers"), item, "a list of layers' names"));
      break;
    }
    layers.emplace_back(*name);
  }
  return layers;
}

// A section's fault names "drawing" or one of its fields, which are params of the sketch.
Violation AsFaultOfSketch(Violation fault, const Params& params) {
  constexpr std::string_view kField = "drawing.";
  const bool is_field = fault.parameter.starts_with(kField);
  const std::string path = params.Path(is_field ? fault.parameter.substr(kField.size()) : "file");
  fault.message = fault.message.starts_with(fault.parameter)
                      ? path + fault.message.substr(fault.parameter.size())
                      : fmt::format("in {}, {}", path, fault.message);
  absl::StrReplaceAll({{drawing::kUnitOption, R"((the sketch's param "unit"))"},
                       {drawing::kLayerOption, R"((the sketch's param "layers"))"},
                       {drawing::kBodyOption, R"((the sketch's param "body"))"}},
                      &fault.message);
  fault.scope = Scope::kIntent;
  fault.parameter = path;
  return fault;
}

void ReadDrawing(Params& params, Draft& draft, Sketch& sketch) {
  const Inputs::value_type* input = InputNamed(params, draft);
  drawing::Request request{
      .content = "", .unit = TextOf(params, "unit"), .layers = LayersOf(params)};
  if (params.Has("body")) request.body = params.Figure("body").value;
  request.tolerance_mm = params.Figure("tolerance").value;
  if (input == nullptr || !params.IsSound() ||
      !CheckCount("sketches", ++draft.drawing_count, "drawings", Between(0, kMostDrawings),
                  params.rejection)) {
    return;
  }

  request.content = input->second;
  Rejection faults;
  const std::optional<drawing::DrawnSection> drawn = BuildDrawnSection(request, {}, faults);
  for (const Violation& fault : faults.violations()) {
    params.rejection.Add(AsFaultOfSketch(fault, params));
  }
  if (!drawn) return;

  DrawnBody body;
  size_t point_count = 0;
  for (const Loop& loop : mechc::LoopsOf(drawn->section.shape)) {
    body.loops.push_back(WithoutSlivers(loop, kShortestCadEdgeMm));
    point_count += loop.size();
  }
  if (!draft.sketches.CountPoints(point_count, params.Path("file"))) return;
  if (const std::string left_out = LeftOut(drawn->account); !left_out.empty()) {
    draft.warnings.push_back(
        Fault(params.Path("file"), Reason::kEntitiesLeftOut, "was read without " + left_out));
  }
  sketch.contours = Mapped(body.loops, ContourOf);
  sketch.figure = std::move(body);
}

}  // namespace

SketchKind DrawingKind() {
  return {
      {"drawing",
       "This is a body of a DXF or SVG file, with its holes. The file's origin lies at u, v.",
       {{"file", "This is the file's name among the request's inputs.", Param::kText},
        Param{"unit", "This is the file's unit, such as mm or in, if it states none.", Param::kText}
            .Or(),
        Param{"layers", "These are the layers to read. By default, all are.", Param::kNames}.Or(),
        Count("body", "Of several bodies, this one is taken. The largest is 1.",
              {.min = 1, .max = drawing::kMostOutlines, .whole = true})
            .Or(),
        Param{.name = "tolerance",
              .description = "Ellipses and splines become arcs within this many mm.",
              .range = {drawing::kLeastToleranceMm, drawing::kMostToleranceMm}}
            .Or(drawing::kDefaultToleranceMm)}},
      ReadDrawing};
}

}  // namespace mechc::part
