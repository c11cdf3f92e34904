#include "core/intent/expectation.h"

#include <fmt/format.h>

#include "core/section/stock.h"

namespace mechc::part {
namespace {

constexpr Range kAmounts{.min = 1e-9, .max = 1e18};

const std::vector<Material>& MaterialsOfParts() {
  static const auto all = Joined<Material>({kMaterials.begin(), kMaterials.end()},
                                           {kSteel, {"aluminium", 2.7, {}}, {"aluminum", 2.7, {}}});
  return all;
}

}  // namespace

const Kind& ExpectObject() {
  static const Kind kind{
      "expect",
      "A part that misses any of these is rejected, with what was measured. An override of a "
      "parameter turns the check off.",
      {Count("volume_mm3", "This is its volume, in mm3.", kAmounts).Or(),
       Count("mass_g", "This is its mass, in g.", kAmounts).Or(),
       Param{"size_mm",
             "These are the sizes of its bounding box along x, y and z, in mm. A null is not "
             "checked.",
             Param::kSizes}
           .Or(),
       Count("solid_count", "It has this many separate solids.", Between(1, 1000000)).Or(),
       Count("hole_count", "Its report lists this many holes.", Between(0, 1000000)).Or(),
       Count("tolerance", "A volume, mass or size may be off by this share of itself.",
             {.min = 1e-9, .max = 0.5})
           .Or(0.001)}};
  return kind;
}

Expectation ReadExpectation(const Object& given, Variables& variables, Rejection& rejection) {
  Params params(given, "expect", ExpectObject(), variables, rejection);
  const auto figure = [&](std::string_view name) {
    return params.Has(name) ? std::optional(params.Figure(name).value) : std::nullopt;
  };
  Expectation expected{figure("volume_mm3"),
                       figure("mass_g"),
                       figure("solid_count"),
                       figure("hole_count"),
                       {},
                       params.Figure("tolerance").value};
  if (!params.Has("size_mm")) return expected;
  const List& sizes = params.Items("size_mm", "[x, y, z]", "sizes", Between(3, 3));
  for (size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i].IsNull()) continue;
    expected.size_mm.at(i) =
        variables.Read(sizes[i], Item("expect.size_mm", i), Measure::kLength, kAmounts).value;
  }
  return expected;
}

std::vector<std::string_view> PartMaterials() { return NamesIn(MaterialsOfParts()); }

void ReadMaterial(const Intent& intent, History& history, Rejection& rejection) {
  const bool is_named = !Trimmed(intent.material).empty();
  if (intent.density_g_cm3) {
    if (is_named)
      rejection.Add(Fault("density_g_cm3", Reason::kConflict, "excludes material; give one"));
    history.density_g_cm3 =
        CheckRange({Scope::kIntent, "density_g_cm3", "g/cm3", *intent.density_g_cm3}, kDensities,
                   rejection)
            .value_or(0);
    return;
  }
  const Material* material =
      is_named ? FindByName(MaterialsOfParts(), intent.material) : &kDefaultMaterial;
  if (material == nullptr) {
    Violation fault =
        NotAChoice("material", intent.material, Reason::kUnknownMaterial, PartMaterials());
    fault.message += "; for any other, give density_g_cm3";
    return rejection.Add(std::move(fault));
  }
  history.material = material->name;
  history.density_g_cm3 = material->density_g_cm3;
}

void CheckExpectation(const Expectation& expected, const Measured& measured, Rejection& rejection) {
  const auto check = [&](const std::string& name, std::optional<double> wanted, double found,
                         std::string_view unit) {
    const double tolerance = unit.empty() ? 0 : expected.tolerance;
    if (!wanted || std::abs(found - *wanted) <= tolerance * *wanted) return;
    Violation fault = Fault(
        "expect." + name, Reason::kExpectationNotMet,
        unit.empty()
            ? fmt::format("is {}, but the part has {}", *wanted, found)
            : fmt::format("is {:.10g}, but the part measures {:.10g} {}, which is {:+.3g}% "
                          "off where the tolerance is {:g}%",
                          *wanted, found, unit, 100 * (found / *wanted - 1), 100 * tolerance));
    fault.value = wanted;
    fault.limit = {found > *wanted ? Bound::kMin : Bound::kMax, found};
    fault.unit = unit;
    rejection.Add(std::move(fault));
  };
  check("volume_mm3", expected.volume_mm3, measured.volume_mm3, "mm3");
  check("mass_g", expected.mass_g, measured.mass_g, "g");
  for (size_t i = 0; i < expected.size_mm.size(); ++i)
    check(Item("size_mm", i), expected.size_mm.at(i), measured.size_mm.at(i), "mm");
  check("solid_count", expected.solid_count, measured.solid_count, "");
  check("hole_count", expected.hole_count, measured.hole_count, "");
}

}  // namespace mechc::part
