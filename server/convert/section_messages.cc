#include "server/convert/section_messages.h"

#include "core/section/composite/weighting.h"
#include "core/section/stiffness.h"
#include "server/convert/composite_messages.h"

namespace mechc::server {
namespace {

custom::Drawing DrawingIn(const v1::CustomShape& message) {
  custom::Drawing drawing{.solid_count = static_cast<size_t>(message.solids_size())};
  for (const auto* polygons : {&message.solids(), &message.voids()}) {
    for (const v1::Polygon& polygon : *polygons) {
      std::vector<custom::DrawnPoint>& points = drawing.polygons.emplace_back();
      for (const v1::PolygonPoint& point : polygon.points()) {
        points.push_back({.at = {point.x_mm(), point.y_mm()}, .bulge = point.bulge()});
        if (point.has_radius_mm()) points.back().radius_mm = point.radius_mm();
      }
    }
  }
  for (const v1::Circle& circle : message.circles()) {
    custom::DrawnCircle& drawn = drawing.circles.emplace_back(Point{circle.x_mm(), circle.y_mm()});
    if (circle.has_diameter_mm()) drawn.diameter_mm = circle.diameter_mm();
    if (circle.has_radius_mm()) drawn.radius_mm = circle.radius_mm();
    drawn.is_void = circle.is_void();
  }
  for (const v1::Channel& channel : message.channels()) {
    drawing.channels.push_back({{channel.x_mm(), channel.y_mm()}, channel.angle_deg()});
  }
  AddMaterials(message, drawing);
  return drawing;
}

MemberOptions OptionsIn(const auto& message) {
  MemberOptions options{.material = message.material()};
  if constexpr (requires { message.length_mm(); }) {
    if (message.has_length_mm()) options.length_mm = message.length_mm();
    if (message.has_max_segment_mm()) options.max_segment_mm = message.max_segment_mm();
  }
  if constexpr (requires { message.poisson_ratio(); }) {
    if (message.has_poisson_ratio()) options.poisson_ratio = message.poisson_ratio();
  }
  if (message.has_density_g_cm3()) options.density_g_cm3 = message.density_g_cm3();
  if (message.has_shell_modulus_mpa()) options.shell_modulus_mpa = message.shell_modulus_mpa();
  if (message.has_strap_modulus_mpa()) options.strap_modulus_mpa = message.strap_modulus_mpa();
  if (message.has_shear_modulus_mpa()) options.shear_modulus_mpa = message.shear_modulus_mpa();
  return options;
}

void Describe(const Inertia& stiffness, v1::Stiffness& message) {
  const PrincipalAxes principal = PrincipalAxesOf(stiffness);
  message.set_ea_n(stiffness.area);
  message.set_ei_weak_n_mm2(principal.minor);
  message.set_ei_strong_n_mm2(principal.major);
  message.set_strong_axis_deg(principal.angle_deg);
}

}  // namespace

SectionRequest FromProto(const v1::Section& message) {
  SectionRequest request{message.family(), message.profile(), message.strap()};
  request.params.reserve(message.params().size());
  for (const auto& [name, value] : message.params()) request.params.push_back({name, value});
  if (message.has_custom()) request.custom = DrawingIn(message.custom());
  return request;
}

MemberOptions FromProto(const v1::BuildMemberRequest& message) { return OptionsIn(message); }
MemberOptions FromProto(const v1::FrameSection& message) { return OptionsIn(message); }
MemberOptions FromProto(const v1::MemberOptions& message) { return OptionsIn(message); }

void ToProto(const Member& member, v1::Member& message) {
  message.set_length_mm(member.length_mm);
  message.set_material(std::string(member.material.name));
  message.set_density_g_cm3(member.material.density_g_cm3);
  message.set_volume_mm3(member.VolumeMm3());
  message.set_mass_g(member.MassG());
  message.set_strap_count(member.section.report.StrapCount());
  message.set_strap_mass_g(member.StrapMassG());
  message.set_total_mass_g(member.MassG() + member.StrapMassG());
  message.set_segment_count(member.SegmentCount());
  message.set_segment_length_mm(member.SegmentLengthMm());
  message.set_segment_volume_mm3(member.SegmentVolumeMm3());
  message.set_strap_modulus_mpa(member.StrapModulusMpa());
  if (const auto modulus = member.ShearModulusMpa()) message.set_shear_modulus_mpa(*modulus);
  if (!member.section.regions.empty()) {
    Describe(ElasticInertiaOf(member.section.regions), *message.mutable_bonded());
    *message.mutable_sliding() = message.bonded();
  }
  if (const std::optional<double> modulus = member.material.modulus_mpa) {
    message.set_shell_modulus_mpa(*modulus);
    Stiffness stiffness = StiffnessOf(member.section, *modulus, member.StrapModulusMpa());
    if (member.HasLooseCuts()) {
      Describe(stiffness.bonded, *message.mutable_uncut_bonded());
      Describe(stiffness.sliding, *message.mutable_uncut_sliding());
      stiffness = StiffnessAtCut(member.section, member.StrapModulusMpa());
    }
    Describe(stiffness.bonded, *message.mutable_bonded());
    Describe(stiffness.sliding, *message.mutable_sliding());
  }
}

}  // namespace mechc::server
