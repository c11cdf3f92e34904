#include "client/cli/catalogue.h"

#include <algorithm>

#include <fmt/format.h>

#include "client/common/failure.h"
#include "core/rejection/names.h"
#include "mechc/v1/geometry_service.grpc.pb.h"

namespace mechc::cli {
namespace {

[[noreturn]] void ThrowServersRejection(const std::string& profile, const std::string& strap,
                                        const Connection& connection) {
  v1::BuildSectionRequest request;
  request.mutable_section()->set_profile(profile);
  request.mutable_section()->set_strap(strap);
  connection.Call(&v1::GeometryService::Stub::BuildSection, request);
  throw Failure(ExitCode::kRejected,
                fmt::format("{:?} is not in the catalogue", strap.empty() ? profile : strap));
}

}  // namespace

const v1::Profile& FindProfile(const std::string& name, const v1::ListProfilesResponse& catalogue,
                               const Connection& connection) {
  for (const v1::Profile& profile : catalogue.profiles()) {
    if (SameName(profile.name(), name)) return profile;
  }
  const v1::Profile& custom = catalogue.custom_profile();
  if (catalogue.has_custom_profile() && SameName(custom.name(), name)) return custom;
  ThrowServersRejection(name, "", connection);
}

const v1::Strap& FindStrap(const std::string& name, const v1::ListProfilesResponse& catalogue,
                           const Connection& connection) {
  for (const v1::Strap& strap : catalogue.straps()) {
    if (name.empty() ? strap.is_default() : SameName(strap.name(), name)) return strap;
  }
  ThrowServersRejection(catalogue.profiles().empty() ? "" : catalogue.profiles(0).name(), name,
                        connection);
}

bool IsCommon(const v1::Parameter& parameter, const v1::ListProfilesResponse& catalogue) {
  return std::ranges::all_of(catalogue.profiles(), [&](const v1::Profile& profile) {
    return std::ranges::count(profile.parameters(), parameter.name(), &v1::Parameter::name) > 0;
  });
}

}  // namespace mechc::cli
