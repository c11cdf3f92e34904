// The tables of a built part.

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "client/cli/figure.h"
#include "client/cli/report_tables.h"
#include "client/cli/table.h"

namespace mechc::cli {
namespace {

std::string Place(const v1::Vector& point) {
  return Figures({point.x(), point.y(), point.z()}, "mm");
}

// Faces of one step that are alike in type and radius share a row.
void PrintFaces(const v1::PartReport& report) {
  struct Tally {
    int count = 0;
    double area = 0;
  };
  std::map<std::tuple<char, size_t, std::string, std::string, std::string>, Tally> tallies;
  for (const v1::Face& face : report.faces()) {
    const std::string& path = face.made_by_path();
    const std::string id = face.made_by() == path ? "" : fmt::format("{:?}", face.made_by());
    const bool has_one_radius = face.has_radius_mm() && face.surface_type() != "cone";
    const std::string radius = has_one_radius ? ", radius " + Figure(face.radius_mm()) : "";
    Tally& tally = tallies[{path[0], path.size(), path, id, face.surface_type() + radius}];
    ++tally.count;
    tally.area += face.area_mm2();
  }
  Table rows;
  for (const auto& [key, tally] : tallies) {
    const auto& [list, digits, path, id, shape] = key;
    rows.push_back(
        {path, id, fmt::format("{} x {}", tally.count, shape), Figures({tally.area}, "mm2")});
  }
  PrintTable("\nFaces", rows);
}

std::string SizeOf(const auto& measured) {
  const v1::Vector& min = measured.min_mm();
  const v1::Vector& max = measured.max_mm();
  return Figures({max.x() - min.x(), max.y() - min.y(), max.z() - min.z()}, "mm", " x ");
}

// A mass or a change of volume has six digits, since the kernel's integrals may hold no more.
std::string SixDigits(double value) {
  const int whole_digits = static_cast<int>(std::log10(std::max(std::abs(value), 1.0))) + 1;
  return Figure(value, std::clamp(6 - whole_digits, 0, 4));
}

std::string Grams(double mass_g) {
  return (mass_g < 1 ? Significant(mass_g, 4) : SixDigits(mass_g)) + " g";
}

std::string MassOf(const v1::PartReport& report) {
  const std::string density = Figures({report.density_g_cm3()}, "g/cm3");
  return report.material().empty()
             ? fmt::format("{}, at {}", Grams(report.mass_g()), density)
             : fmt::format("{}, in {} at {}", Grams(report.mass_g()), report.material(), density);
}

void PrintSteps(const v1::PartReport& report) {
  Table rows;
  for (const v1::StepChange& step : report.steps()) {
    const std::string change = SixDigits(step.volume_change_mm3());
    const char* sign = step.volume_change_mm3() > 0 ? "+" : "";
    rows.push_back({step.path(), step.id().empty() ? "" : fmt::format("{:?}", step.id()),
                    change == "0" ? "no change of volume" : fmt::format("{}{} mm3", sign, change)});
  }
  if (!rows.empty()) PrintTable("\nSteps", rows);
}

// Returns "-z" for a world axis, and otherwise the three numbers.
std::string AxisText(const v1::Vector& axis) {
  const std::array parts{Figure(axis.x()), Figure(axis.y()), Figure(axis.z())};
  if (std::ranges::count(parts, "0") != 2) return fmt::to_string(fmt::join(parts, ", "));
  const auto* along = std::ranges::find_if(parts, [](const auto& part) { return part != "0"; });
  return fmt::format("{}{}", along->starts_with('-') ? '-' : '+', "xyz"[along - parts.begin()]);
}

// A pattern may make thousands of holes, so only the first few that are alike get a row each.
void PrintHoles(const v1::PartReport& report) {
  constexpr size_t kMostAlike = 8;
  Table kinds;
  std::map<std::vector<std::string>, std::vector<const v1::Hole*>> alike;
  for (const v1::Hole& hole : report.holes()) {
    const bool is_path =
        std::ranges::count(report.steps(), hole.made_by(), &v1::StepChange::path) > 0;
    const std::vector<std::string> kind{
        is_path ? hole.made_by() : fmt::format("{:?}", hole.made_by()),
        "diameter " + Figures({hole.diameter_mm()}, "mm"),
        fmt::format("{}, {} deep", hole.through() ? "through" : "blind",
                    Figures({hole.depth_mm()}, "mm"))};
    if (!alike.contains(kind)) kinds.push_back(kind);
    alike[kind].push_back(&hole);
  }
  Table rows;
  for (const std::vector<std::string>& kind : kinds) {
    const std::vector<const v1::Hole*>& holes = alike.at(kind);
    for (size_t i = 0; i < std::min(holes.size(), kMostAlike + 1); ++i) {
      std::vector<std::string>& row = rows.emplace_back(kind);
      row.push_back(i == kMostAlike ? fmt::format("and {} more", holes.size() - i)
                                    : fmt::format("from {} along {}", Place(holes[i]->entry_mm()),
                                                  AxisText(holes[i]->axis())));
    }
  }
  if (!rows.empty()) PrintTable("\nHoles", rows);
}

void PrintBodies(const v1::PartReport& report) {
  if (report.bodies_size() < 2) return;
  Table rows;
  for (const v1::Body& body : report.bodies()) {
    rows.push_back({fmt::format("{:?}", body.name()), Figures({body.volume_mm3()}, "mm3"),
                    SizeOf(body), "from " + Place(body.min_mm()),
                    body.mass_g() > 0 ? Grams(body.mass_g()) : ""});
  }
  PrintTable("\nBodies", rows);
}

}  // namespace

void PrintTables(const v1::BuildPartResponse& response) {
  if (!response.has_report()) return;
  const v1::PartReport& report = response.report();
  Table rows{{"volume", Figures({report.volume_mm3()}, "mm3")},
             {"surface area", Figures({report.surface_area_mm2()}, "mm2")},
             {"size", SizeOf(report)},
             {"from", Place(report.min_mm())},
             {"to", Place(report.max_mm())},
             {"centroid", Place(report.centroid_mm())},
             {"solids", std::to_string(report.solid_count())}};
  // An older server sends no mass.
  if (report.mass_g() > 0) rows.insert(rows.begin() + 1, {"mass", MassOf(report)});
  PrintTable("Part", rows);
  PrintBodies(report);
  PrintSteps(report);
  PrintHoles(report);
  PrintFaces(report);
}

// An id comes last in its row, since one may be much longer than the rest.
void PrintIds(const v1::PartReport& report) {
  Table faces;
  for (const v1::Face& face : report.faces()) {
    faces.push_back({face.surface_type(), Figures({face.area_mm2()}, "mm2"),
                     "at " + Place(face.point_mm()), fmt::format("{:?}", face.id())});
  }
  PrintTable("\nFace ids", faces);
  Table edges;
  for (const v1::Edge& edge : report.edges()) {
    edges.push_back({edge.curve_type(), Figures({edge.length_mm()}, "mm"),
                     "at " + Place(edge.point_mm()), fmt::format("{:?}", edge.id())});
  }
  if (!edges.empty()) PrintTable("\nEdge ids", edges);
}

}  // namespace mechc::cli
