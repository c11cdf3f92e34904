#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/frame/request.h"

// What a frame needs to know of one of its sections: its stiffness, its mass and where it is
// stressed.
namespace mechc::frame {

// Each member's stresses and each socket's walls are found edge by edge, so the edges are limited.
inline constexpr size_t kMostSectionEdges = 1000;

// Some material of one modulus, which bends about its own neutral point.
struct Fibres {
  std::vector<Loop> outlines;
  double modulus;
  Point neutral;
  bool is_stretched = true;  // A sliding strap takes no axial force.
};

// The shell or the straps.
struct Constituent {
  std::vector<Fibres> fibres{};  // There are none if the section does not have this constituent.
  // These are the greatest shear stresses of a unit force along x, one along y and a unit torque.
  std::array<double, 3> unit_shear_stresses{};
};

struct CrossSection {
  std::string path;  // An example is "sections.beam".
  // This is unset if the section is only for analysis: a composite, or one given by its properties.
  std::optional<Member> member{};
  bool has_bonded_straps = false;
  bool is_stock = false;  // If this is true, its members are cut to length and not printed.
  Inertia stiffness{};    // Its area is EA, and its second moments are EI.
  double torsional_stiffness = 0;
  std::optional<double> mass_g_per_mm{};
  Constituent shell{}, straps{};
};

// No filament is as dense as a metal.
inline bool IsMetal(const Material& material) { return material.density_g_cm3 >= 2.5; }

// The result is of no use if a fault was added.
CrossSection CrossSectionOf(const Request::Section& asked, const Checkpoint& checkpoint,
                            Rejection& rejection);

// Rejects `section` if the shape has over kMostSectionEdges edges.
void CheckEdgeCount(const Shape& shape, Rejection& rejection);

}  // namespace mechc::frame
