#include "client/cli/report_tables.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "client/cli/table.h"

namespace mechc::cli {
namespace {

// Enough that a size at its smallest, typed back, is not under it.
constexpr int kParameterDecimals = 10;

std::string Figure(double value, int most_decimals = 4) {
  std::string text = fmt::format("{:.{}f}", value, most_decimals);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string Figures(std::initializer_list<double> values, std::string_view unit,
                    std::string_view separator = ", ") {
  std::vector<std::string> figures;
  for (const double value : values) figures.push_back(Figure(value));
  return fmt::format("{} {}", fmt::join(figures, separator), unit);
}

std::map<std::string, double> Sorted(const google::protobuf::Map<std::string, double>& map) {
  return {map.begin(), map.end()};
}

void PrintParameters(const v1::Section& section,
                     const google::protobuf::RepeatedPtrField<std::string>& defaulted) {
  Table rows;
  for (const auto& [name, value] : Sorted(section.params())) {
    const bool is_default = std::ranges::count(defaulted, name) > 0;
    rows.push_back({name, Figure(value, kParameterDecimals), is_default ? "default" : ""});
  }
  PrintTable(fmt::format("{} ({}), strap {}", section.profile(), section.family(), section.strap()),
             rows);
}

void PrintReport(const v1::SectionReport& r) {
  Table rows{
      {"area", Figures({r.section_area_mm2()}, "mm2")},
      {"envelope", Figures({r.envelope_x_mm(), r.envelope_y_mm()}, "mm", " x ")},
      {"perimeter", Figures({r.perimeter_mm()}, "mm")},
      {"thinnest wall", Figures({r.min_wall_actual_mm()}, "mm")},
      {"centroid", Figures({r.centroid_x_mm(), r.centroid_y_mm()}, "mm")},
      {"Ixx, Iyy, Ixy", Figures({r.ixx_mm4(), r.iyy_mm4(), r.ixy_mm4()}, "mm4")},
      {"I major, minor", Figures({r.i_major_mm4(), r.i_minor_mm4()}, "mm4")},
      {"major axis", Figures({r.principal_angle_deg()}, "deg")},
      {"elastic moduli x, y",
       Figures({r.section_modulus_x_mm3(), r.section_modulus_y_mm3()}, "mm3")},
      {"straps", fmt::format("{} channels of {}, {}", r.strap_channels(), r.bundle_count(),
                             Figures({r.strap_area_mm2()}, "mm2"))},
      {"straps' Ixx, Iyy, Ixy",
       Figures({r.strap_ixx_mm4(), r.strap_iyy_mm4(), r.strap_ixy_mm4()}, "mm4")},
  };
  for (const auto& [name, value] : Sorted(r.extras())) rows.push_back({name, Figure(value)});
  PrintTable("\nSection", rows);
}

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
    const std::string radius = face.has_radius_mm() ? ", radius " + Figure(face.radius_mm()) : "";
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

}  // namespace

void PrintTables(const v1::BuildSectionResponse& response) {
  PrintParameters(response.resolved(), response.defaulted());
  PrintReport(response.report());
}

void PrintTables(const v1::BuildMemberResponse& response) {
  PrintParameters(response.resolved(), response.defaulted());
  PrintReport(response.report());
  const v1::Member& member = response.member();
  const std::string density = Figures({member.density_g_cm3()}, "g/cm3");
  Table rows{{"length", Figures({member.length_mm()}, "mm")},
             {"material", member.material().empty() ? density : member.material() + ", " + density},
             {"shell volume", Figures({member.volume_mm3()}, "mm3")},
             {"shell mass", Figures({member.mass_g()}, "g")},
             {fmt::format("mass of {} straps", member.strap_count()),
              Figures({member.strap_mass_g()}, "g")},
             {"total mass", Figures({member.total_mass_g()}, "g")}};
  if (member.segment_count() > 1) {
    rows.push_back(
        {"printed in", fmt::format("{} pieces of {}; the files hold one", member.segment_count(),
                                   Figures({member.segment_length_mm()}, "mm"))});
  }
  PrintTable("\nMember", rows);
}

void PrintTables(const v1::BuildPartResponse& response) {
  if (!response.has_report()) return;
  const v1::PartReport& report = response.report();
  const v1::Vector& min = report.min_mm();
  const v1::Vector& max = report.max_mm();
  PrintTable(
      "Part",
      {{"volume", Figures({report.volume_mm3()}, "mm3")},
       {"surface area", Figures({report.surface_area_mm2()}, "mm2")},
       {"size", Figures({max.x() - min.x(), max.y() - min.y(), max.z() - min.z()}, "mm", " x ")},
       {"from", Place(min)},
       {"to", Place(max)},
       {"centroid", Place(report.centroid_mm())},
       {"solids", std::to_string(report.solid_count())}});
  PrintFaces(report);
}

}  // namespace mechc::cli
