// The commands `mechc part` and `mechc schema`.

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/deliver.h"
#include "client/cli/quantity.h"
#include "client/common/failure.h"
#include "client/common/rejection.h"
#include "mechc/v1/geometry_service.grpc.pb.h"

namespace mechc::cli {
namespace {

using Stub = v1::GeometryService::Stub;

// Finds a parameter as the server does: by its exact name, or else as the only one whose name
// differs in case alone.
const v1::IntentParameter* FindParameter(const v1::Intent& intent, const std::string& name) {
  std::vector<const v1::IntentParameter*> alike;
  for (const v1::IntentParameter& parameter : intent.parameters()) {
    if (parameter.name() == name) return &parameter;
    if (absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(parameter.name()), name)) {
      alike.push_back(&parameter);
    }
  }
  return alike.size() == 1 ? alike.front() : nullptr;
}

// Maps a parameter's name, as the Intent spells it, to the text that --set gave it.
using Settings = std::map<std::string, std::string>;

Settings ApplySettings(const CommandLine& line, v1::BuildPartRequest& request) {
  Settings settings;
  for (const std::string& setting : line.settings) {
    const size_t equals = setting.rfind('=');
    if (equals == std::string::npos) {
      throw WrongUsage(fmt::format("--set has {:?} but takes NAME=VALUE", setting));
    }
    const std::string name(absl::StripAsciiWhitespace(setting.substr(0, equals)));
    const std::string text = setting.substr(equals + 1);
    // An unknown name goes on to the server, which offers the nearest.
    const v1::IntentParameter* known = FindParameter(request.intent(), name);
    const auto [place, is_new] = settings.emplace(known != nullptr ? known->name() : name, text);
    if (!is_new) throw WrongUsage(name + " is given twice");
    (*request.mutable_overrides())[place->first] =
        known != nullptr ? ParseInUnit(name, text, known->unit()) : ParseQuantity(name, text);
  }
  return settings;
}

// An override is a bare number, so the server rejects it for a parameter whose unit is only in its
// value, as in "2 in". Where a unit was typed, this declares the parameter's unit, which the
// rejection gives, and converts to it. Returns whether the request changed.
bool DeclareUnits(const v1::Rejection& rejection, const Settings& settings,
                  v1::BuildPartRequest& request) {
  bool is_changed = false;
  for (const v1::Violation& violation : rejection.violations()) {
    std::string unit;
    if (violation.reason() != "AMBIGUOUS" || violation.allowed().empty() ||
        !RE2::FullMatch(violation.allowed(0), R"(\S+ (\w+))", &unit)) {
      continue;
    }
    for (v1::IntentParameter& parameter : *request.mutable_intent()->mutable_parameters()) {
      const std::string& name = parameter.name();
      if (violation.parameter() != "overrides." + name || parameter.unit() == unit) continue;
      if (!settings.contains(name) || !HasUnit(settings.at(name))) continue;
      parameter.set_unit(unit);
      (*request.mutable_overrides())[name] = ParseInUnit(name, settings.at(name), unit);
      is_changed = true;
    }
  }
  return is_changed;
}

v1::BuildPartResponse Build(const CommandLine& line, const Settings& settings,
                            v1::BuildPartRequest request) {
  const Connection connection(line, /*needs_worker=*/true);
  v1::BuildPartResponse response;
  grpc::Status status = connection.Try(&Stub::BuildPart, request, response);
  while (DeclareUnits(RejectionIn(status), settings, request)) {
    status = connection.Try(&Stub::BuildPart, request, response);
  }
  connection.Check(status);
  return response;
}

}  // namespace

void RunPart(const CommandLine& line) {
  v1::BuildPartRequest request;
  if (const JsonFile file(line.request_file); file.Sets("intent")) {
    file.Fill(request);
  } else {
    file.Fill(*request.mutable_intent());
  }
  const Settings settings = ApplySettings(line, request);
  for (const std::string& path : line.outputs) request.add_formats(FormatOf(path));
  OutputFiles files(line.outputs, Subject::kSolid);
  v1::BuildPartResponse response = Build(line, settings, std::move(request));
  Deliver(response, files, line);
  if (line.json) return;
  std::fflush(stdout);
  for (const v1::Warning& warning : response.warnings()) {
    fmt::print(stderr, "Warning: {}\n", warning.message());
  }
}

void RunSchema(const CommandLine& line) {
  const auto response = Connection(line).Call(&Stub::GetIntentSchema, v1::GetIntentSchemaRequest());
  fmt::print("{}\n", nlohmann::ordered_json::parse(response.json_schema()).dump(2));
}

}  // namespace mechc::cli
