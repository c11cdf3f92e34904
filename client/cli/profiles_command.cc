// The command `mechc profiles`. The help of `section` and `member` ends with the same tables.

#include <map>

#include <fmt/format.h>

#include "client/cli/catalogue.h"
#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/figure.h"
#include "client/cli/json.h"
#include "client/cli/table.h"
#include "mechc/v1/geometry_service.grpc.pb.h"

namespace mechc::cli {
namespace {

using Stub = v1::GeometryService::Stub;
using Parameters = google::protobuf::RepeatedPtrField<v1::Parameter>;

std::string RuleOr(const std::string& rule, double value) {
  return rule.empty() ? fmt::to_string(value) : rule;
}

void PrintParameters(const std::string& heading, const Parameters& parameters) {
  Table rows{{"NAME", "DEFAULT", "RANGE", "MEANING"}};
  for (const v1::Parameter& p : parameters) {
    const bool has_default = p.has_default_value() || !p.default_rule().empty();
    rows.push_back({p.name(), has_default ? RuleOr(p.default_rule(), p.default_value()) : "none",
                    fmt::format("{} to {}{}", RuleOr(p.min_rule(), p.min_value()),
                                RuleOr(p.max_rule(), p.max_value()), p.whole() ? ", whole" : ""),
                    p.description()});
  }
  PrintTable(heading, rows);
}

void PrintProfile(const v1::Profile& profile) {
  fmt::print("{}: {}\n", ProfileTitle(profile.name(), profile.family()), profile.description());
  PrintParameters("\nParameters", profile.parameters());
  Table extras;
  for (const v1::Extra& extra : profile.extras()) {
    extras.push_back({extra.name(), extra.description()});
  }
  if (!extras.empty()) PrintTable("\nExtras in its report", extras);
}

void PrintProfiles(const v1::ListProfilesResponse& catalogue) {
  Table rows{{"NAME", "FAMILY", "OWN PARAMETERS", "SHAPE"}};
  Parameters common;
  for (const v1::Profile& profile : catalogue.profiles()) {
    std::vector<std::string> own;
    common.Clear();
    for (const v1::Parameter& parameter : profile.parameters()) {
      if (IsCommon(parameter, catalogue)) {
        *common.Add() = parameter;
      } else {
        own.push_back(parameter.name());
      }
    }
    rows.push_back({profile.name(), profile.family(), fmt::format("{}", fmt::join(own, ", ")),
                    profile.description()});
  }
  if (catalogue.has_custom_profile()) {
    const v1::Profile& custom = catalogue.custom_profile();
    rows.push_back({custom.name(), "", "a shape, in a JSON file", custom.description()});
  }
  PrintTable("Profiles (mechc profiles NAME describes one)", rows);
  PrintParameters("\nParameters of every profile", common);
}

void PrintPlainAndStandard(const v1::ListProfilesResponse& catalogue) {
  Table plain;
  for (const v1::Profile& profile : catalogue.plain_profiles()) {
    plain.push_back({profile.name(), profile.description()});
  }
  if (!plain.empty()) PrintTable("\nProfiles by their dimensions, with no straps", plain);
  Table all_series;
  for (const v1::Series& series : catalogue.standard_series()) {
    all_series.push_back({series.name(),
                          fmt::format("{} to {}", series.shapes(0), *series.shapes().rbegin()),
                          series.description()});
  }
  if (!all_series.empty())
    PrintTable("\nStandard series (mechc profiles SERIES lists one)", all_series);
}

// Describes a profile, lists a series, or gives the dimensions of a standard shape.
void PrintNamed(const CommandLine& line, const v1::ListProfilesResponse& catalogue,
                const Connection& connection) {
  if (const v1::Profile* profile = ListedProfile(line.profile, catalogue)) {
    return line.json ? PrintJson(*profile) : PrintProfile(*profile);
  }
  const std::vector<const v1::Series*> found = FindSeries(line.profile, catalogue);
  if (found.empty()) {
    const v1::Section shape = ResolveShape(line.profile, connection);
    Table rows;
    for (const auto& [name, value] : std::map(shape.params().begin(), shape.params().end())) {
      rows.push_back({name, Figure(value)});
    }
    return line.json ? PrintJson(shape) : PrintTable(shape.profile(), rows);
  }
  v1::ListProfilesResponse only;
  for (const v1::Series* series : found) *only.add_standard_series() = *series;
  if (line.json) return PrintJson(only);
  for (const v1::Series& series : only.standard_series()) {
    fmt::print("{}: {}\n  {}\n", series.name(), series.description(),
               fmt::join(series.shapes(), "\n  "));
  }
}

// An older server sends no modulus, which reads as 0 and is left blank.
std::string Modulus(double mpa) { return mpa > 0 ? fmt::format("{} MPa", mpa) : ""; }

void PrintStock(const v1::ListProfilesResponse& catalogue) {
  Table straps;
  for (const v1::Strap& strap : catalogue.straps()) {
    straps.push_back(
        {strap.name(), fmt::format("{} x {} mm", strap.width_mm(), strap.thickness_mm()),
         strap.material(), Modulus(strap.modulus_mpa()), strap.is_default() ? "default" : ""});
  }
  PrintTable("\nStraps (--strap)", straps);
  Table materials;
  for (const v1::Material& material : catalogue.materials()) {
    materials.push_back({material.name(), fmt::format("{} g/cm3", material.density_g_cm3()),
                         Modulus(material.modulus_mpa()), material.is_default() ? "default" : ""});
  }
  for (const v1::Material& metal : catalogue.metals()) {
    materials.push_back(
        {metal.name(), fmt::format("{} g/cm3", metal.density_g_cm3()), Modulus(metal.modulus_mpa()),
         metal.is_default() ? "for standard shapes and profiles with no straps" : ""});
  }
  PrintTable("\nShell materials (--material)", materials);
}

}  // namespace

void RunProfiles(const CommandLine& line) {
  if (!line.help.empty()) fmt::print("{}\n", line.help);
  const Connection connection(line);
  const auto catalogue = connection.Call(&Stub::ListProfiles, v1::ListProfilesRequest());
  if (!line.profile.empty()) return PrintNamed(line, catalogue, connection);
  if (line.json) return PrintJson(catalogue);
  PrintProfiles(catalogue);
  PrintPlainAndStandard(catalogue);
  PrintParameters(
      "\nOf a member (--length, --density, --max-segment, --shell-modulus, --strap-modulus)",
      catalogue.member_parameters());
  PrintStock(catalogue);
}

}  // namespace mechc::cli
