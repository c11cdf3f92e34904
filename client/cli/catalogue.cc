#include "client/cli/catalogue.h"

#include <algorithm>

#include <fmt/format.h>

#include "client/common/failure.h"
#include "core/rejection/names.h"
#include "mechc/v1/geometry_service.grpc.pb.h"

namespace mechc::cli {

const v1::Profile* ListedProfile(const std::string& name,
                                 const v1::ListProfilesResponse& catalogue) {
  for (const auto* profiles : {&catalogue.profiles(), &catalogue.plain_profiles()}) {
    for (const v1::Profile& profile : *profiles) {
      if (SameName(profile.name(), name)) return &profile;
    }
  }
  const v1::Profile& custom = catalogue.custom_profile();
  return catalogue.has_custom_profile() && SameName(custom.name(), name) ? &custom : nullptr;
}

std::vector<const v1::Series*> FindSeries(const std::string& name,
                                          const v1::ListProfilesResponse& catalogue) {
  std::vector<const v1::Series*> found;
  for (const v1::Series& series : catalogue.standard_series()) {
    if (SameName(series.name(), name) ||
        (SameName(name, "HE") && series.name().starts_with("HE"))) {
      found.push_back(&series);
    }
  }
  return found;
}

v1::Section ResolveShape(const std::string& name, const Connection& connection) {
  v1::BuildSectionRequest request;
  request.mutable_section()->set_profile(name);
  return connection.Call(&v1::GeometryService::Stub::BuildSection, request).resolved();
}

const v1::Strap& FindStrap(const std::string& name, const v1::ListProfilesResponse& catalogue,
                           const Connection& connection) {
  for (const v1::Strap& strap : catalogue.straps()) {
    if (name.empty() ? strap.is_default() : SameName(strap.name(), name)) return strap;
  }
  v1::BuildSectionRequest request;
  if (!catalogue.profiles().empty())
    request.mutable_section()->set_profile(catalogue.profiles(0).name());
  request.mutable_section()->set_strap(name);
  connection.Call(&v1::GeometryService::Stub::BuildSection, request);
  throw Failure(ExitCode::kRejected, fmt::format("{:?} is not in the catalogue", name));
}

bool IsCommon(const v1::Parameter& parameter, const v1::ListProfilesResponse& catalogue) {
  return std::ranges::all_of(catalogue.profiles(), [&](const v1::Profile& profile) {
    return std::ranges::count(profile.parameters(), parameter.name(), &v1::Parameter::name) > 0;
  });
}

}  // namespace mechc::cli
