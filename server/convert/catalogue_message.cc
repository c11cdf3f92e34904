#include "server/convert/catalogue_message.h"

#include "core/section/member.h"
#include "core/section/standard/plain_profiles.h"
#include "core/section/standard/shapes.h"

namespace mechc::server {
namespace {

void Describe(const Parameter& parameter, v1::Parameter& message) {
  message.set_name(std::string(parameter.name));
  message.set_unit(std::string(parameter.unit));
  message.set_description(std::string(parameter.description));
  if (parameter.default_value) message.set_default_value(*parameter.default_value);
  message.set_default_rule(std::string(parameter.default_rule.text));
  if (parameter.min != -kUnbounded) message.set_min_value(parameter.min);
  message.set_min_rule(std::string(parameter.MinRule()));
  if (parameter.max != kUnbounded) message.set_max_value(parameter.max);
  message.set_max_rule(std::string(parameter.MaxRule()));
  message.set_whole(parameter.kind == Parameter::kCount);
}

void Describe(const Profile& profile, v1::Profile& message) {
  message.set_family(std::string(profile.family));
  message.set_name(std::string(profile.name));
  message.set_description(std::string(profile.description));
  for (const Parameter& parameter : profile.parameters) {
    if (parameter.kind != Parameter::kAbsent) Describe(parameter, *message.add_parameters());
  }
  for (const Extra& extra : profile.extras) {
    v1::Extra& added = *message.add_extras();
    added.set_name(std::string(extra.name));
    added.set_description(std::string(extra.description));
  }
}

void Describe(const Material& material, v1::Material& message) {
  message.set_name(std::string(material.name));
  message.set_density_g_cm3(material.density_g_cm3);
  message.set_modulus_mpa(material.modulus_mpa.value());
  message.set_poisson_ratio(material.poisson_ratio.value());
  message.set_is_default(&material == &kDefaultMaterial || &material == &kDefaultMetal);
}

void Describe(const Series& series, v1::Series& message) {
  message.set_name(std::string(series.name));
  message.set_description(std::string(series.description));
  message.set_profile(std::string(series.profile->name));
  for (const StandardShape& shape : series.shapes) message.add_shapes(shape.name);
}

void Describe(const Strap& strap, v1::Strap& message) {
  message.set_name(std::string(strap.name));
  message.set_width_mm(strap.width_mm);
  message.set_thickness_mm(strap.thickness_mm);
  message.set_material(std::string(strap.material.name));
  message.set_density_g_cm3(strap.material.density_g_cm3);
  message.set_modulus_mpa(strap.material.modulus_mpa.value());
  message.set_is_default(&strap == &kDefaultStrap);
}

}  // namespace

void DescribeCatalogue(v1::ListProfilesResponse& message) {
  for (const Profile& profile : Catalogue()) Describe(profile, *message.add_profiles());
  Describe(CustomProfile(), *message.mutable_custom_profile());
  for (const Material& material : kMaterials) Describe(material, *message.add_materials());
  for (const Strap& strap : kStraps) Describe(strap, *message.add_straps());
  for (const Parameter& parameter : kMemberParameters) {
    Describe(parameter, *message.add_member_parameters());
  }
  for (const Profile& profile : PlainProfiles()) Describe(profile, *message.add_plain_profiles());
  for (const Series& series : StandardSeries()) Describe(series, *message.add_standard_series());
  for (const Material& metal : kMetals) Describe(metal, *message.add_metals());
  message.set_release(MECHC_RELEASE);
}

}  // namespace mechc::server
