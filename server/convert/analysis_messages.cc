#include "server/convert/analysis_messages.h"

namespace mechc::server {
namespace {

void SetPlace(Point point, v1::Place& message) {
  message.set_x_mm(point.x);
  message.set_y_mm(point.y);
}

void SetPeaks(const Peaks& peaks, auto& message) {
  message.set_max_von_mises_mpa(peaks.von_mises.stress);
  SetPlace(peaks.von_mises.at, *message.mutable_max_von_mises_at());
  message.set_max_normal_mpa(peaks.Normal().stress);
  SetPlace(peaks.Normal().at, *message.mutable_max_normal_at());
  message.set_max_shear_mpa(peaks.shear.stress);
  SetPlace(peaks.shear.at, *message.mutable_max_shear_at());
  message.set_max_tension_mpa(std::max(0.0, peaks.highest.stress));
  message.set_max_compression_mpa(std::max(0.0, -peaks.lowest.stress));
}

// Sets the fields that have the same names for one material and for a composite.
void SetUnweighted(const Analysis& analysis, auto& message) {
  message.set_torsion_relative_error(analysis.torsion_relative_error);
  message.set_element_count(static_cast<int32_t>(analysis.element_count));
  if (const auto& flexure = analysis.flexure) {
    message.set_shear_centre_x_mm(flexure->shear_centre.x);
    message.set_shear_centre_y_mm(flexure->shear_centre.y);
    message.set_monosymmetry_x_mm(flexure->monosymmetry.x);
    message.set_monosymmetry_y_mm(flexure->monosymmetry.y);
  }
  if (const auto& plastic = analysis.plastic) {
    message.set_plastic_centroid_x_mm(plastic->centroid.x);
    message.set_plastic_centroid_y_mm(plastic->centroid.y);
  }
}

}  // namespace

Loads FromProto(const v1::Loads& message) {
  Loads loads{message.axial_n(),
              {message.shear_x_n(), message.shear_y_n()},
              {message.moment_x_n_mm(), message.moment_y_n_mm()},
              message.torque_n_mm()};
  if (message.has_corner_distance_mm()) loads.corner_distance = message.corner_distance_mm();
  return loads;
}

// Adding 0 turns -0 into 0.
void ToProto(const Loads& loads, v1::Loads& message) {
  message.set_axial_n(loads.axial + 0);
  message.set_shear_x_n(loads.shear.x + 0);
  message.set_shear_y_n(loads.shear.y + 0);
  message.set_moment_x_n_mm(loads.moment.x + 0);
  message.set_moment_y_n_mm(loads.moment.y + 0);
  message.set_torque_n_mm(loads.torque + 0);
}

void ToProto(const Analysis& analysis, v1::Analysis& message) {
  SetUnweighted(analysis, message);
  message.set_torsion_constant_mm4(analysis.torsion);

  const Analysis::Flexure& flexure = analysis.flexure.value();
  message.set_warping_constant_mm6(flexure.warping);
  message.set_warping_error_mm6(flexure.warping_error);
  message.set_shear_area_x_mm2(flexure.shear_area.x);
  message.set_shear_area_y_mm2(flexure.shear_area.y);
  message.set_shear_area_major_mm2(flexure.shear_area.major);
  message.set_shear_area_minor_mm2(flexure.shear_area.minor);
  message.set_monosymmetry_major_mm(flexure.monosymmetry.major);
  message.set_monosymmetry_minor_mm(flexure.monosymmetry.minor);

  const ByAxis& elastic = analysis.elastic_modulus;
  const ByAxis& plastic = analysis.plastic.value().modulus;
  message.set_section_modulus_major_mm3(elastic.major);
  message.set_section_modulus_minor_mm3(elastic.minor);
  message.set_plastic_modulus_x_mm3(plastic.x);
  message.set_plastic_modulus_y_mm3(plastic.y);
  message.set_plastic_modulus_major_mm3(plastic.major);
  message.set_plastic_modulus_minor_mm3(plastic.minor);
  message.set_shape_factor_x(plastic.x / elastic.x);
  message.set_shape_factor_y(plastic.y / elastic.y);
  message.set_shape_factor_major(plastic.major / elastic.major);
  message.set_shape_factor_minor(plastic.minor / elastic.minor);
}

void ToProto(const Analysis& analysis, v1::CompositeAnalysis& message) {
  SetUnweighted(analysis, message);
  message.set_gj_n_mm2(analysis.torsion);
  if (const auto& flexure = analysis.flexure) {
    message.set_ei_warping_n_mm4(flexure->warping);
    message.set_warping_error_n_mm4(flexure->warping_error);
    message.set_ga_x_n(flexure->shear_area.x);
    message.set_ga_y_n(flexure->shear_area.y);
  }
  if (const auto& plastic = analysis.plastic) {
    message.set_plastic_moment_x_n_mm(plastic->modulus.x);
    message.set_plastic_moment_y_n_mm(plastic->modulus.y);
    message.set_plastic_moment_major_n_mm(plastic->modulus.major);
    message.set_plastic_moment_minor_n_mm(plastic->modulus.minor);
  }
}

void ToProto(const Stresses& stresses, v1::Stresses& message) {
  SetPeaks(stresses.Overall(), message);
  for (const Point corner : stresses.sharp_corners) SetPlace(corner, *message.add_sharp_corners());
  message.set_corner_distance_mm(stresses.corner_distance);
  if (stresses.materials.size() == 1) return;
  for (const Peaks& peaks : stresses.materials) {
    v1::MaterialStresses& own = *message.add_materials();
    own.set_material(peaks.material);
    SetPeaks(peaks, own);
  }
}

void AddTorsion(const Member& member, TorsionalStiffness between_cuts, v1::Member& message) {
  TorsionalStiffness weakest = between_cuts;
  if (member.HasLooseCuts()) {
    message.mutable_uncut_bonded()->set_gj_n_mm2(between_cuts.bonded);
    message.mutable_uncut_sliding()->set_gj_n_mm2(between_cuts.sliding);
    weakest = TorsionAtCut(member.section, member.StrapShearModulusMpa());
  }
  message.mutable_bonded()->set_gj_n_mm2(weakest.bonded);
  message.mutable_sliding()->set_gj_n_mm2(weakest.sliding);
}

}  // namespace mechc::server
