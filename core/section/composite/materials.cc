#include "core/section/composite/materials.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/rejection/limits.h"
#include "core/rejection/names.h"
#include "core/section/parameter.h"

namespace mechc::custom {
namespace {

constexpr size_t kLongestMaterialName = 64;

const std::vector<Material>& StockMaterials() {
  static const std::vector<Material> all = [] {
    std::vector<Material> materials(kMetals.begin(), kMetals.end());
    materials.insert(materials.end(), kMaterials.begin(), kMaterials.end());
    materials.insert(materials.end(), {kPet, kPolypropylene});
    return materials;
  }();
  return all;
}

double ShearModulusFrom(double modulus, double poisson_ratio) {
  return modulus / (2 * (1 + poisson_ratio));
}

Violation MaterialFault(const std::string& path, Reason reason, std::string_view what) {
  return {Scope::kCustom, path, reason, fmt::format("{} {}", path, what)};
}

// XML can hold neither control characters nor the last two of Unicode's first plane.
bool IsPlainText(std::string_view text) {
  const auto has = [&](std::string_view part) { return text.find(part) != text.npos; };
  return std::ranges::none_of(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }) &&
         !has("\uFFFE") && !has("\uFFFF");
}

void CheckMaterialName(const std::string& path, std::string_view name,
                       const std::vector<SolidMaterial>& earlier, Rejection& rejection) {
  if (SameName(name, "")) {
    rejection.Add(MaterialFault(path, Reason::kMissing, "is missing"));
  } else if (name.size() > kLongestMaterialName || !IsPlainText(name)) {
    rejection.Add(MaterialFault(path, Reason::kBadValue,
                                fmt::format("is {} but must be plain text of at most {} bytes",
                                            Quoted(name), kLongestMaterialName)));
  } else if (const SolidMaterial* twin = FindByName(earlier, name)) {
    rejection.Add(MaterialFault(path, Reason::kConflict,
                                fmt::format("is {}, which materials[{}] has too; rename one",
                                            Quoted(name), twin - earlier.data())));
  }
}

// What a material leaves out comes from the stock material of the same name, if there is one.
SolidMaterial CheckedMaterial(const DrawnMaterial& drawn, const std::string& path,
                              Rejection& rejection) {
  const auto checked = [&](std::optional<double> value, const char* field, std::string_view unit,
                           const Range& range) -> std::optional<double> {
    if (!value) return std::nullopt;
    return CheckRange({Scope::kCustom, path + field, unit, *value}, range, rejection)
        .value_or(range.min);
  };
  auto modulus = checked(drawn.modulus_mpa, ".modulus_mpa", "MPa",
                         {kShellModulusParameter.min, kShellModulusParameter.max});
  const auto shear = checked(drawn.shear_modulus_mpa, ".shear_modulus_mpa", "MPa", {0.1, 1e6});
  auto ratio = checked(drawn.poisson_ratio, ".poisson_ratio", "", {0, 0.5});
  auto density = checked(drawn.density_g_cm3, ".density_g_cm3", "g/cm3",
                         {kDensityParameter.min, kDensityParameter.max});
  const auto yield = checked(drawn.yield_mpa, ".yield_mpa", "MPa", {0.001, 1e5});
  if (shear && ratio) {
    rejection.Add(MaterialFault(path + ".poisson_ratio", Reason::kConflict,
                                "is set but so is shear_modulus_mpa; leave one out"));
  }
  if (const Material* stock = FindByName(StockMaterials(), drawn.name)) {
    if (!modulus) modulus = stock->modulus_mpa;
    if (!ratio) ratio = stock->poisson_ratio;
    if (!density) density = stock->density_g_cm3;
  }
  if (!modulus) rejection.Add(MaterialFault(path + ".modulus_mpa", Reason::kMissing, "is missing"));
  if (!shear && !ratio) {
    rejection.Add(MaterialFault(path + ".poisson_ratio", Reason::kMissing,
                                "is missing; give it, or shear_modulus_mpa"));
  }
  return {drawn.name, modulus.value_or(0),
          shear.value_or(ShearModulusFrom(modulus.value_or(0), ratio.value_or(0))), density, yield};
}

// Returns the drawing's own materials, and then the stock ones whose names it has not taken.
std::vector<SolidMaterial> MaterialsOnOffer(const Drawing& drawing, Rejection& rejection) {
  std::vector<SolidMaterial> offered;
  for (const DrawnMaterial& drawn : drawing.materials) {
    const std::string path = fmt::format("materials[{}]", offered.size());
    CheckMaterialName(path + ".name", drawn.name, offered, rejection);
    offered.push_back(CheckedMaterial(drawn, path, rejection));
    offered.back().name = Excerpt(drawn.name);
  }
  for (const Material& stock : StockMaterials()) {
    if (FindByName(offered, stock.name) != nullptr) continue;
    offered.push_back(CheckedMaterial({std::string(stock.name)}, "", rejection));
  }
  return offered;
}

// Returns null for a void, and for a solid whose material is missing or unknown.
const SolidMaterial* MaterialNamedBy(size_t figure, const Drawing& drawing,
                                     const std::vector<SolidMaterial>& offered,
                                     Rejection& rejection) {
  const auto entry = drawing.material_names.find(figure);
  const bool is_named = entry != drawing.material_names.end();
  if (drawing.IsVoid(figure) && !is_named) return nullptr;
  const SolidMaterial* material = is_named ? FindByName(offered, entry->second) : nullptr;
  if (material != nullptr && !drawing.IsVoid(figure)) return material;

  const std::string path = drawing.Path(figure) + ".material";
  if (rejection.is_full()) {
    rejection.CountOmitted(1);
  } else if (drawing.IsVoid(figure)) {
    rejection.Add(MaterialFault(path, Reason::kUnusedParameter,
                                "is set but a void cuts every material; leave it out, or make the "
                                "void a solid to fill it with that material"));
  } else if (is_named) {
    const std::string what = Quoted(entry->second) +
                             " is not known (to add it, define it in materials with a name, "
                             "modulus_mpa and poisson_ratio)";
    rejection.Add(WithChoices(MaterialFault(path, Reason::kUnknownMaterial, what), entry->second,
                              NamesIn(offered)));
  } else {
    rejection.Add(WithChoices(MaterialFault(path, Reason::kMissing,
                                            "is missing, and every solid of a composite needs one"),
                              "", NamesIn(offered)));
  }
  return nullptr;
}

}  // namespace

Materials MaterialsOf(const Drawing& drawing, Rejection& rejection) {
  const Quantity count{Scope::kCustom,
                       "materials",
                       "",
                       static_cast<double>(drawing.materials.size()),
                       false,
                       "the number of materials"};
  if (!CheckRange(count, {0, kMostMaterials}, rejection)) return {};
  // CheckNumbers has rejected a drawing with so many figures.
  if (drawing.FigureCount() > kMostPoints) return {};

  const size_t faults = rejection.count();
  const std::vector<SolidMaterial> offered = MaterialsOnOffer(drawing, rejection);
  Materials materials{.of_figure = std::vector<size_t>(drawing.FigureCount())};
  std::map<const SolidMaterial*, size_t> positions;
  for (size_t figure = 0; figure < drawing.FigureCount(); ++figure) {
    const SolidMaterial* material = MaterialNamedBy(figure, drawing, offered, rejection);
    if (material == nullptr) continue;
    const auto [entry, is_new] = positions.emplace(material, positions.size());
    if (is_new) materials.used.push_back(*material);
    materials.of_figure[figure] = entry->second;
  }
  if (rejection.count() > faults) return {};
  for (size_t i = 0; i < drawing.materials.size(); ++i) {
    if (positions.contains(&offered[i])) continue;
    rejection.Add(MaterialFault(
        fmt::format("materials[{}]", i), Reason::kUnusedParameter,
        fmt::format("is {}, which no solid names; leave it out", Quoted(offered[i].name))));
  }
  return materials;
}

}  // namespace mechc::custom
