#include "server/convert/composite_messages.h"

#include "core/rejection/names.h"
#include "core/section/composite/weighting.h"

namespace mechc::server {

void AddMaterials(const v1::CustomShape& message, custom::Drawing& drawing) {
  for (const v1::SolidMaterial& given : message.materials()) {
    custom::DrawnMaterial& drawn = drawing.materials.emplace_back(given.name());
    if (given.has_modulus_mpa()) drawn.modulus_mpa = given.modulus_mpa();
    if (given.has_shear_modulus_mpa()) drawn.shear_modulus_mpa = given.shear_modulus_mpa();
    if (given.has_poisson_ratio()) drawn.poisson_ratio = given.poisson_ratio();
    if (given.has_density_g_cm3()) drawn.density_g_cm3 = given.density_g_cm3();
    if (given.has_yield_mpa()) drawn.yield_mpa = given.yield_mpa();
  }
  size_t figure = 0;
  const auto add_names = [&](const auto& figures) {
    for (const auto& one : figures) {
      if (!SameName(one.material(), "")) drawing.material_names.emplace(figure, one.material());
      ++figure;
    }
  };
  add_names(message.solids());
  add_names(message.voids());
  add_names(message.circles());
}

void ToProto(const std::vector<Region>& regions, v1::Composite& message) {
  for (const Region& region : regions) {
    v1::MaterialShare& share = *message.add_materials();
    share.set_name(region.material.name);
    share.set_area_mm2(AreaOf(region));
    share.set_modulus_mpa(region.material.modulus_mpa);
    share.set_shear_modulus_mpa(region.material.shear_modulus_mpa);
  }
  const Inertia elastic = ElasticInertiaOf(regions);
  const PrincipalAxes principal = PrincipalAxesOf(elastic);
  message.set_ea_n(elastic.area);
  message.set_centroid_x_mm(elastic.centroid.x);
  message.set_centroid_y_mm(elastic.centroid.y);
  message.set_eixx_n_mm2(elastic.ixx);
  message.set_eiyy_n_mm2(elastic.iyy);
  message.set_eixy_n_mm2(elastic.ixy);
  message.set_ei_major_n_mm2(principal.major);
  message.set_ei_minor_n_mm2(principal.minor);
  message.set_principal_angle_deg(principal.angle_deg);
  if (const std::optional<double> mass = MassPerMetreOf(regions)) message.set_mass_g_m(*mass);
}

}  // namespace mechc::server
