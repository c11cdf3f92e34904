#include "client/cli/report_tables.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "client/cli/analysis_tables.h"
#include "client/cli/drawing_file.h"
#include "client/cli/figure.h"
#include "client/cli/table.h"

namespace mechc::cli {
namespace {

// With this many decimals, a size that is on its lower limit still builds when it is typed back.
constexpr int kParameterDecimals = 10;

std::map<std::string, double> Sorted(const google::protobuf::Map<std::string, double>& map) {
  return {map.begin(), map.end()};
}

bool IsOfStraps(std::string_view parameter) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"strap_width_mm", "strap_thickness_mm", "bundle_count",
                                       "clearance_mm", "edge_clearance_mm"});
  return std::ranges::count(kNames, parameter) > 0;
}

void PrintParameters(const v1::Section& section, bool has_channels,
                     const google::protobuf::RepeatedPtrField<std::string>& defaulted) {
  Table rows;
  for (const auto& [name, value] : Sorted(section.params())) {
    if (!has_channels && IsOfStraps(name)) continue;
    const bool is_default = std::ranges::count(defaulted, name) > 0;
    rows.push_back({name, Figure(value, kParameterDecimals), is_default ? "default" : ""});
  }
  const std::string strap = has_channels ? ", strap " + section.strap() : "";
  PrintTable(ProfileTitle(section.profile(), section.family()) + strap, rows);
}

void PrintReport(const v1::SectionReport& r, bool is_composite) {
  Table rows{
      {"area", Figures({r.section_area_mm2()}, "mm2")},
      {"envelope", Figures({r.envelope_x_mm(), r.envelope_y_mm()}, "mm", " x ")},
      {"perimeter", Figures({r.perimeter_mm()}, "mm")},
      {"thinnest wall", r.has_min_wall_actual_mm() ? Figures({r.min_wall_actual_mm()}, "mm")
                                                   : "none: no two faces are opposite"},
      {"centroid", Figures({r.centroid_x_mm(), r.centroid_y_mm()}, "mm")},
      {"Ixx, Iyy, Ixy", Figures({r.ixx_mm4(), r.iyy_mm4(), r.ixy_mm4()}, "mm4")},
      {"I major, minor", Figures({r.i_major_mm4(), r.i_minor_mm4()}, "mm4")},
      {"major axis", Figures({r.principal_angle_deg()}, "deg")},
      {"elastic moduli x, y",
       Figures({r.section_modulus_x_mm3(), r.section_modulus_y_mm3()}, "mm3")},
  };
  if (r.strap_channels() > 0) {
    rows.push_back({"straps", fmt::format("{} of {}, {}", Counted(r.strap_channels(), "channel"),
                                          r.bundle_count(), Figures({r.strap_area_mm2()}, "mm2"))});
    rows.push_back({"straps' Ixx, Iyy, Ixy",
                    Figures({r.strap_ixx_mm4(), r.strap_iyy_mm4(), r.strap_ixy_mm4()}, "mm4")});
  }
  for (const auto& [name, value] : Sorted(r.extras())) rows.push_back({name, Figure(value)});
  if (r.section_parts() > 1) rows.push_back({"bodies", std::to_string(r.section_parts())});
  PrintTable(is_composite ? "\nSection, as if of one material" : "\nSection", rows);
}

void PrintSection(const auto& response) {
  PrintParameters(response.resolved(), response.report().strap_channels() > 0,
                  response.defaulted());
  if (response.has_drawing()) PrintDrawing(response.drawing());
  PrintReport(response.report(), response.has_composite());
  if (response.has_composite()) {
    PrintComposite(response.composite(), response.resolved().custom(),
                   response.report().section_parts());
  }
  if (response.has_analysis()) PrintAnalysis(response.analysis());
}

void PrintMember(const v1::Member& member, const std::string& shell, bool is_keyed) {
  const std::string density = Figures({member.density_g_cm3()}, "g/cm3");
  Table rows{{"length", Figures({member.length_mm()}, "mm")},
             {"material", member.material().empty() ? density : member.material() + ", " + density},
             {shell + "volume", Figures({member.volume_mm3()}, "mm3")},
             {shell + "mass", Figures({member.mass_g()}, "g")}};
  if (member.strap_count() > 0) {
    rows.push_back({"mass of " + Counted(member.strap_count(), "strap"),
                    Figures({member.strap_mass_g()}, "g")});
    rows.push_back({"total mass", Figures({member.total_mass_g()}, "g")});
  }
  if (member.segment_count() > 1 && !is_keyed) {
    rows.push_back(
        {"printed in", fmt::format("{} pieces of {}; the files hold one", member.segment_count(),
                                   Figures({member.segment_length_mm()}, "mm"))});
  }
  PrintTable("\nMember", rows);
}

std::string Described(const v1::Stiffness& stiffness) {
  return fmt::format("{}, {} N m2; strong axis at {}",
                     Significant(stiffness.ei_weak_n_mm2() / kMm2PerM2),
                     Significant(stiffness.ei_strong_n_mm2() / kMm2PerM2),
                     Figures({stiffness.strong_axis_deg()}, "deg"));
}

// `place` says where along the member the figures hold, and is empty for a member in one piece.
void AddStiffness(const v1::Member& member, const v1::Stiffness& bonded,
                  const v1::Stiffness& sliding, const std::string& place, Table& rows) {
  const auto add = [&](const std::string& kind, const v1::Stiffness& stiffness) {
    rows.push_back({place + kind + "EI weak, strong", Described(stiffness)});
    if (stiffness.ea_n() > 0)
      rows.push_back({place + kind + "EA", Significant(stiffness.ea_n()) + " N"});
    if (!stiffness.has_gj_n_mm2()) return;
    rows.push_back({place + kind + "GJ", Significant(stiffness.gj_n_mm2() / kMm2PerM2) + " N m2"});
  };
  if (member.strap_count() == 0) return add("", bonded);
  add("bonded ", bonded);
  add("sliding ", sliding);
}

void PrintStiffness(const v1::Member& member, const std::string& shell) {
  if (member.strap_modulus_mpa() == 0) return;  // An older server sends no stiffness.
  const std::string heading = "\nStiffness, which is no judgement of strength";
  if (!member.has_shell_modulus_mpa()) {
    return PrintTable(heading, {{"not known from a density alone; add --shell-modulus"}});
  }
  Table rows{{shell + "modulus", Figures({member.shell_modulus_mpa()}, "MPa")}};
  if (member.bonded().has_gj_n_mm2()) {
    rows.push_back({"shear modulus", Significant(member.shear_modulus_mpa()) + " MPa"});
  }
  if (member.strap_count() > 0) {
    rows.push_back({"strap modulus", Figures({member.strap_modulus_mpa()}, "MPa")});
  }
  if (member.has_uncut_bonded()) {
    AddStiffness(member, member.bonded(), member.sliding(), "across a cut, ", rows);
    AddStiffness(member, member.uncut_bonded(), member.uncut_sliding(), "uncut, ", rows);
  } else {
    AddStiffness(member, member.bonded(), member.sliding(), "", rows);
  }
  PrintTable(heading, rows);
}

}  // namespace

void PrintTables(const v1::BuildSectionResponse& response, const v1::Loads& loads) {
  PrintSection(response);
  if (response.has_stresses()) PrintStresses(loads, response.stresses(), response.has_composite());
}

void PrintTables(const v1::BuildMemberResponse& response, const v1::Loads& loads) {
  PrintSection(response);
  const std::string shell = response.report().strap_channels() > 0 ? "shell " : "";
  PrintMember(response.member(), shell, /*is_keyed=*/!response.pieces().empty());
  if (!response.pieces().empty()) PrintPieces(response.pieces());
  if (!response.has_composite()) PrintStiffness(response.member(), shell);
  if (response.has_stresses()) PrintStresses(loads, response.stresses(), response.has_composite());
}

}  // namespace mechc::cli
