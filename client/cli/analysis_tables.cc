#include "client/cli/analysis_tables.h"

#include <algorithm>

#include <fmt/format.h>

#include "client/cli/figure.h"
#include "client/cli/table.h"
#include "core/rejection/names.h"

namespace mechc::cli {
namespace {

constexpr double kMmPerM = 1000;
constexpr int kStressDigits = 4;
constexpr const char* kLinearAndUncracked = ", with every material linear and uncracked";

// Returns text such as "1.2346, 25 N m2". Each value is divided by `per`.
std::string Significants(std::initializer_list<double> values, std::string_view unit,
                         double per = 1) {
  std::vector<std::string> figures;
  for (const double value : values) figures.push_back(Significant(value / per));
  return fmt::format("{} {}", fmt::join(figures, ", "), unit);
}

std::vector<std::string> ErrorRow(const auto& analysis) {
  return {"its estimated error",
          fmt::format("{}%, on {}", Significant(100 * analysis.torsion_relative_error(), 2),
                      Counted(analysis.element_count(), "triangle"))};
}

void AddBondedFigures(const v1::CompositeAnalysis& a, Table& rows) {
  rows.insert(
      rows.end(),
      {{"warping stiffness", Significants({a.ei_warping_n_mm4()}, "N m4", kMm2PerM2 * kMm2PerM2)},
       {"shear centre", Figures({a.shear_centre_x_mm(), a.shear_centre_y_mm()}, "mm")},
       {"GA x, y", Significants({a.ga_x_n(), a.ga_y_n()}, "N")},
       {"monosymmetry x, y", Figures({a.monosymmetry_x_mm(), a.monosymmetry_y_mm()}, "mm")}});
}

void PrintPlasticMoments(const v1::CompositeAnalysis& a) {
  PrintTable(
      "\nPlastic moments, with each material yielding in tension and compression alike",
      {{"plastic moments x, y",
        Significants({a.plastic_moment_x_n_mm(), a.plastic_moment_y_n_mm()}, "N m", kMmPerM)},
       {"plastic moments major, minor",
        Significants({a.plastic_moment_major_n_mm(), a.plastic_moment_minor_n_mm()}, "N m",
                     kMmPerM)},
       {"plastic centroid",
        Figures({a.plastic_centroid_x_mm(), a.plastic_centroid_y_mm()}, "mm")}});
}

void PrintMissingYields(const v1::Composite& composite, const v1::CustomShape& shape) {
  std::vector<std::string> names;
  for (const v1::MaterialShare& used : composite.materials()) {
    const auto gives_yield = [&](const auto& defined) {
      return SameName(defined.name(), used.name()) && defined.has_yield_mpa();
    };
    if (std::ranges::none_of(shape.materials(), gives_yield)) names.push_back(used.name());
  }
  fmt::print("\nPlastic moments are left out, since materials gives no yield_mpa for {}\n",
             fmt::join(names, ", "));
}

void PrintLoads(const v1::Loads& loads) {
  constexpr int kLoadDigits = 7;
  Table rows;
  const auto add = [&](const char* name, double load, const char* unit, double per,
                       const char* larger) {
    if (load == 0) return;
    rows.push_back({name, Significant(load, kLoadDigits) + unit,
                    Significant(load / per, kLoadDigits) + larger});
  };
  const auto force = [&](const char* name, double n) { add(name, n, " N", 1e3, " kN"); };
  const auto moment = [&](const char* name, double n_mm) {
    add(name, n_mm, " N mm", 1e6, " kN m");
  };
  force("axial", loads.axial_n());
  force("shear x", loads.shear_x_n());
  force("shear y", loads.shear_y_n());
  moment("moment x", loads.moment_x_n_mm());
  moment("moment y", loads.moment_y_n_mm());
  moment("torque", loads.torque_n_mm());
  if (rows.empty()) rows.push_back({"none"});
  PrintTable("\nLoads", rows);
}

std::string PlaceText(const v1::Place& place) {
  return fmt::format("({}, {})", Figure(place.x_mm(), 3), Figure(place.y_mm(), 3));
}

// It takes the figures of a whole section or of one material, whose fields have the same names.
Table StressRows(const auto& s) {
  const auto mpa = [](double stress) { return Significant(stress, kStressDigits) + " MPa"; };
  const auto row = [&](const char* name, double stress, const v1::Place& place) {
    return std::vector<std::string>{name, mpa(stress), stress == 0 ? "" : "at " + PlaceText(place)};
  };
  return {row("von Mises", s.max_von_mises_mpa(), s.max_von_mises_at()),
          row("normal", s.max_normal_mpa(), s.max_normal_at()),
          row("shear", s.max_shear_mpa(), s.max_shear_at()),
          {"tension", mpa(s.max_tension_mpa())},
          {"compression", mpa(s.max_compression_mpa())}};
}

void PrintSharpCorners(const v1::Stresses& stresses) {
  constexpr int kMostListed = 12;
  constexpr int kInARow = 4;
  const int count = stresses.sharp_corners_size();
  Table rows;
  for (int i = 0; i < std::min(count, kMostListed); ++i) {
    if (i % kInARow == 0) rows.emplace_back();
    rows.back().push_back(PlaceText(stresses.sharp_corners(i)));
  }
  PrintTable(
      fmt::format("\nThe shear stress has no bound at {}, and is left out within {}",
                  Counted(count, "sharp corner"), Figures({stresses.corner_distance_mm()}, "mm")),
      rows);
  if (count > kMostListed) fmt::print("  and {} more, which --json lists\n", count - kMostListed);
}

}  // namespace

void PrintAnalysis(const v1::Analysis& a) {
  Table rows{
      {"torsion constant", Significants({a.torsion_constant_mm4()}, "mm4")},
      ErrorRow(a),
      {"warping constant", Significants({a.warping_constant_mm6()}, "mm6")},
      {"shear centre", Figures({a.shear_centre_x_mm(), a.shear_centre_y_mm()}, "mm")},
      {"shear areas x, y", Significants({a.shear_area_x_mm2(), a.shear_area_y_mm2()}, "mm2")},
      {"plastic moduli x, y",
       Figures({a.plastic_modulus_x_mm3(), a.plastic_modulus_y_mm3()}, "mm3")},
      {"plastic centroid", Figures({a.plastic_centroid_x_mm(), a.plastic_centroid_y_mm()}, "mm")},
      {"shape factors x, y", Figure(a.shape_factor_x()) + ", " + Figure(a.shape_factor_y())},
      {"monosymmetry x, y", Figures({a.monosymmetry_x_mm(), a.monosymmetry_y_mm()}, "mm")}};
  PrintTable("\nAnalysis, without any straps", rows);
  PrintTable(
      "\nAbout the major and the minor axis",
      {{"shear areas", Significants({a.shear_area_major_mm2(), a.shear_area_minor_mm2()}, "mm2")},
       {"elastic moduli",
        Figures({a.section_modulus_major_mm3(), a.section_modulus_minor_mm3()}, "mm3")},
       {"plastic moduli",
        Figures({a.plastic_modulus_major_mm3(), a.plastic_modulus_minor_mm3()}, "mm3")},
       {"shape factors", Figure(a.shape_factor_major()) + ", " + Figure(a.shape_factor_minor())},
       {"monosymmetry", Figures({a.monosymmetry_major_mm(), a.monosymmetry_minor_mm()}, "mm")}});
}

void PrintComposite(const v1::Composite& c, const v1::CustomShape& shape, int bodies) {
  Table materials;
  for (const v1::MaterialShare& each : c.materials()) {
    materials.push_back({each.name(), Figures({each.area_mm2()}, "mm2"),
                         "E " + Figures({each.modulus_mpa()}, "MPa"),
                         "G " + Significants({each.shear_modulus_mpa()}, "MPa")});
  }
  PrintTable("\nMaterials", materials);

  Table rows{{"EA", Significants({c.ea_n()}, "N")},
             {"elastic centroid", Figures({c.centroid_x_mm(), c.centroid_y_mm()}, "mm")},
             {"EIxx, EIyy, EIxy",
              Significants({c.eixx_n_mm2(), c.eiyy_n_mm2(), c.eixy_n_mm2()}, "N m2", kMm2PerM2)},
             {"EI major, minor",
              Significants({c.ei_major_n_mm2(), c.ei_minor_n_mm2()}, "N m2", kMm2PerM2)},
             {"major axis", Figures({c.principal_angle_deg()}, "deg")}};
  if (c.has_mass_g_m()) rows.push_back({"mass", Significants({c.mass_g_m()}, "g/m")});
  if (c.has_analysis()) {
    const v1::CompositeAnalysis& a = c.analysis();
    rows.insert(rows.end(), {{"GJ", Significants({a.gj_n_mm2()}, "N m2", kMm2PerM2)}, ErrorRow(a)});
    if (a.has_shear_centre_x_mm()) AddBondedFigures(a, rows);
  }
  std::string heading = fmt::format("\nComposite{}", kLinearAndUncracked);
  if (bodies > 1) {
    heading +=
        fmt::format(".\nIts {} bodies are taken to bend as one, though nothing joins them", bodies);
  }
  PrintTable(heading, rows);
  if (c.analysis().has_plastic_moment_x_n_mm()) {
    PrintPlasticMoments(c.analysis());
  } else if (c.has_analysis()) {
    PrintMissingYields(c, shape);
  }
}

void PrintStresses(const v1::Loads& loads, const v1::Stresses& stresses, bool is_composite) {
  PrintLoads(loads);
  PrintTable(fmt::format("\nGreatest stresses{}", is_composite ? kLinearAndUncracked : ""),
             StressRows(stresses));
  for (const v1::MaterialStresses& each : stresses.materials()) {
    PrintTable("\nGreatest stresses in " + each.material(), StressRows(each));
  }
  if (!stresses.sharp_corners().empty()) PrintSharpCorners(stresses);
}

}  // namespace mechc::cli
