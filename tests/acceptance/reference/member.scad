// The reference model of the ten profiles, for OpenSCAD 2021.01 with no libraries. It follows the
// written rules of the geometry, and shares no code or method with the service: shapes are unions
// of bars, and corners are rounded by offsetting.
//
//   openscad -D 'profile="Y"' -D 'params=[["spread_deg",100]]' -o y.stl member.scad
//
// The solid is SCALE times its true size. A request that cannot be built fails an assertion.

profile = "Y";
params = [];  // Pairs of a name and a number.
strap = "steel-5/8";
length_mm = 100;
material = "PLA";
density_g_cm3 = undef;  // In place of the material's.
part = "shell";         // Or "sharp", the shell before rounding, or "straps".

include <parameters.scad>
include <checks.scad>
include <construction.scad>
include <rings.scad>
include <limbs.scad>

echo(scale = SCALE);
echo(bundle_count = bundle_count);
echo(length_mm = length_mm);
echo(density_g_cm3 = density);

linear_extrude(length_mm * SCALE) reject(1, range_faults()) {
  if (profile == "Triangle") triangle();
  else if (profile == "Square") square_ring();
  else if (profile == "Rectangle") rectangle();
  else if (profile == "Diamond") diamond();
  else if (profile == "Y") y();
  else if (profile == "Cross") cross_spokes();
  else if (profile == "T") tee();
  else if (profile == "Three-Fin") fins(3);
  else if (profile == "Four-Fin") fins(4);
  else if (profile == "A Frame") a_frame();
}
