#include "client/cli/drawing_file.h"

#include <algorithm>
#include <fstream>

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "client/cli/bounded_read.h"
#include "client/cli/commands.h"
#include "client/cli/figure.h"
#include "client/cli/imports.h"
#include "client/cli/quantity.h"
#include "client/cli/table.h"
#include "client/common/failure.h"
#include "core/drawing/bounds.h"

namespace mechc::cli {
namespace {

std::string ReadDrawing(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes = ReadBounded(file, drawing::kMostBytes, path);
  if (bytes.size() <= drawing::kMostBytes) return bytes;
  throw WrongUsage(fmt::format("cannot read {}: it is past the limit of {} MiB on a drawing", path,
                               drawing::kMostBytes >> 20));
}

void AddEntities(const std::string& title, const auto& entities, Table& rows) {
  constexpr int kMostRows = 20;
  for (int i = 0; i < std::min(entities.size(), kMostRows); ++i) {
    const v1::DrawingEntities& each = entities[i];
    rows.push_back({i == 0 ? title : "",
                    fmt::format("{} {}{}{}", each.count(), each.kind(),
                                each.layer().empty() ? "" : fmt::format(" on {:?}", each.layer()),
                                each.cause().empty() ? "" : ": " + each.cause())});
  }
  if (entities.size() > kMostRows) rows.push_back({"", "and more, which --json lists"});
}

}  // namespace

bool NamesDrawing(const std::string& path) {
  // The service says what to do with the last two.
  return std::ranges::any_of(std::array{".dxf", ".svg", ".dwg", ".svgz"}, [&](const char* ending) {
    return absl::EndsWithIgnoreCase(path, ending);
  });
}

void AddDrawing(const CommandLine& line, v1::Section& section) {
  const DrawingOptions& options = line.drawing;
  if (options.file.empty() && !section.has_drawing()) {
    if (!options.unit && options.layers.empty() && !options.body && !options.tolerance) return;
    throw WrongUsage("--unit, --layer, --body and --tolerance are for a .dxf or .svg file");
  }
  if (line.run == RunSweep) {
    throw WrongUsage(
        "a sweep takes no drawing; give it `resolved` from mechc section --json, as a JSON file");
  }
  v1::Drawing& drawing = *section.mutable_drawing();
  if (!options.file.empty()) {
    RequireNoOutputAt(options.file, line);
    drawing.set_content(ReadDrawing(options.file));
  }
  if (options.unit) drawing.set_unit(AsUtf8(*options.unit));
  if (!options.layers.empty()) drawing.clear_layers();
  for (const std::string& layer : options.layers) drawing.add_layers(AsUtf8(layer));
  if (options.body) drawing.set_body(*options.body);
  if (options.tolerance)
    drawing.set_tolerance_mm(ParseQuantity("tolerance_mm", *options.tolerance));
}

void PrintDrawing(const v1::DrawingReport& report) {
  const bool is_replaced = !report.stated_unit().empty() && report.stated_unit() != report.unit();
  Table rows{{"unit", report.unit() +
                          (is_replaced ? ", in place of the file's " + report.stated_unit() : "")},
             {"body", fmt::format("{} of {}, with {}", report.body(), report.body_count(),
                                  Counted(report.hole_count(), "hole"))}};
  if (report.format() == "SVG") {
    rows.push_back({"one user unit", Significant(report.scale_mm()) + " mm"});
  }
  if (report.widest_gap_mm() > 0) {
    rows.push_back({"widest gap closed", Significant(report.widest_gap_mm(), 2) + " mm"});
  }
  if (report.has_tolerance_mm()) {
    rows.push_back({"curves as arcs", "within " + Significant(report.tolerance_mm()) + " mm"});
  }
  AddEntities("read", report.read(), rows);
  AddEntities("left out", report.left_out(), rows);
  PrintTable("\nDrawing, from " + report.format(), rows);
}

}  // namespace mechc::cli
