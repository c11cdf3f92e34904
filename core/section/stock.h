#pragma once

#include <array>
#include <optional>
#include <string_view>

// The printing materials, the metals and the stock sizes of strap that a request may name.
namespace mechc {

struct Material {
  std::string_view name;
  double density_g_cm3;
  std::optional<double> modulus_mpa;  // docs/reference/stiffness.md has the sources.
  std::optional<double> poisson_ratio{};
};

// A shell is printed in one of these. The densities are those of Ultimaker's generic material
// profiles. The moduli are across the layers, since a member is printed standing.
inline constexpr auto kMaterials = std::to_array<Material>({
    {"PLA", 1.24, 3065, 0.35},
    {"PETG", 1.27, 1899, 0.38},
    {"ABS", 1.10, 1960, 0.36},
    {"ASA", 1.07, 1965, 0.36},
    {"Nylon", 1.14, 2209, 0.39},
});
inline constexpr const Material& kDefaultMaterial = kMaterials[0];

struct Strap {
  std::string_view name;
  double width_mm;
  double thickness_mm;
  Material material;
};

// The moduli of the plastic straps are those of oriented film of the same plastic.
inline constexpr Material kSteel{"steel", 7.85, 210000, 0.3};
inline constexpr Material kPet{"PET", 1.38, 4500, 0.38};
inline constexpr Material kPolypropylene{"PP", 0.91, 2500, 0.42};

// The figures are those of EN 1993-1-1, EN 1999-1-1 and EN 1993-1-4.
inline constexpr auto kMetals = std::to_array<Material>({
    kSteel,
    {"aluminium", 2.7, 70000, 0.3},
    {"stainless", 7.9, 200000, 0.3},
});
// Standard shapes and plain profiles are of this, unless a request names another material.
inline constexpr const Material& kDefaultMetal = kMetals[0];

// The sizes are from strapping vendors' lists.
inline constexpr auto kStraps = std::to_array<Strap>({
    {"steel-1/2", 12.7, 0.508, kSteel},
    {"steel-5/8", 15.875, 0.508, kSteel},
    {"steel-3/4", 19.05, 0.5842, kSteel},
    {"steel-1-1/4", 31.75, 0.7874, kSteel},
    {"pet-1208", 12, 0.8, kPet},
    {"pet-1608", 16, 0.8, kPet},
    {"pet-1610", 16, 1, kPet},
    {"pet-1910", 19, 1, kPet},
    {"pp-1308", 13, 0.8, kPolypropylene},
    {"pp-1608", 16, 0.8, kPolypropylene},
});
inline constexpr const Strap& kDefaultStrap = kStraps[1];

}  // namespace mechc
