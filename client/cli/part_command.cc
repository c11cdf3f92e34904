// mechc part and mechc schema.

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <nlohmann/json.hpp>

#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/deliver.h"
#include "client/cli/quantity.h"
#include "client/common/failure.h"
#include "mechc/v1/geometry_service.grpc.pb.h"

namespace mechc::cli {
namespace {

using Stub = v1::GeometryService::Stub;

// As the server finds it: spelt exactly so, or else the only one that differs in case alone.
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

std::map<std::string, double> ReadSettings(const CommandLine& line, const v1::Intent& intent) {
  std::map<std::string, double> values;
  for (const std::string& setting : line.settings) {
    const size_t equals = setting.rfind('=');
    if (equals == std::string::npos) {
      throw WrongUsage(fmt::format("--set has {:?} but takes NAME=VALUE", setting));
    }
    const std::string name(absl::StripAsciiWhitespace(setting.substr(0, equals)));
    const std::string text = setting.substr(equals + 1);
    // An unknown name goes on to the server, which offers the nearest.
    const v1::IntentParameter* known = FindParameter(intent, name);
    const auto [place, is_new] =
        known != nullptr ? values.emplace(known->name(), ParseInUnit(name, text, known->unit()))
                         : values.emplace(name, ParseQuantity(name, text));
    if (!is_new) throw WrongUsage(name + " is given twice");
  }
  return values;
}

}  // namespace

void RunPart(const CommandLine& line) {
  v1::BuildPartRequest request;
  if (const JsonFile file(line.request_file); file.Sets("intent")) {
    file.Fill(request);
  } else {
    file.Fill(*request.mutable_intent());
  }
  for (const auto& [name, value] : ReadSettings(line, request.intent())) {
    (*request.mutable_overrides())[name] = value;
  }
  for (const std::string& path : line.outputs) request.add_formats(FormatOf(path));
  OutputFiles files(line.outputs, Subject::kSolid);
  auto response = Connection(line, /*needs_worker=*/true).Call(&Stub::BuildPart, request);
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
