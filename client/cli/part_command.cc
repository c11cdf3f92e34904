// The commands `mechc part` and `mechc schema`.

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/deliver.h"
#include "client/cli/imports.h"
#include "client/cli/quantity.h"
#include "client/cli/requests.h"
#include "client/cli/view_option.h"
#include "client/common/failure.h"
#include "client/common/rejection.h"
#include "core/picture/view_request.h"
#include "core/rejection/names.h"
#include "mechc/v1/geometry_service.grpc.pb.h"

namespace mechc::cli {
namespace {

using Stub = v1::GeometryService::Stub;

// Finds a parameter as the server does: by its exact name, or else as the only one whose name
// differs in case alone.
v1::IntentParameter* FindParameter(v1::Intent& intent, const std::string& name) {
  std::vector<v1::IntentParameter*> alike;
  for (v1::IntentParameter& parameter : *intent.mutable_parameters()) {
    if (parameter.name() == name) return &parameter;
    if (absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(parameter.name()), name)) {
      alike.push_back(&parameter);
    }
  }
  return alike.size() == 1 ? alike.front() : nullptr;
}

// A material or a density that is typed replaces both of the Intent's.
void ApplyMaterial(const std::optional<std::string>& material,
                   const std::optional<std::string>& density, v1::Intent& intent) {
  if (material && density) throw WrongUsage("a material excludes a density; give one");
  if (!material && !density) return;
  intent.set_material(material.value_or(""));
  intent.clear_density_g_cm3();
  if (density) intent.set_density_g_cm3(ParseQuantity("density_g_cm3", *density));
}

// Maps a parameter's name, as the Intent spells it, to the text that was typed for it.
using Settings = std::map<std::string, std::string>;

Settings ApplySettings(const CommandLine& line, v1::BuildPartRequest& request) {
  Settings settings;
  std::optional<std::string> material = line.material;
  std::optional<std::string> density = line.density;
  for (const std::string& setting : line.settings) {
    const size_t equals = setting.rfind('=');
    if (equals == std::string::npos) {
      throw WrongUsage(fmt::format("--set has {:?} but takes NAME=VALUE", setting));
    }
    const std::string name(absl::StripAsciiWhitespace(setting.substr(0, equals)));
    const std::string text = setting.substr(equals + 1);
    // An unknown name goes on to the server, which offers the nearest.
    v1::IntentParameter* known = FindParameter(*request.mutable_intent(), name);
    const bool is_density = SameName(name, "density") || SameName(name, "density_g_cm3");
    if (known == nullptr && (is_density || SameName(name, "material"))) {
      std::optional<std::string>& field = is_density ? density : material;
      if (field) throw WrongUsage(name + " is given twice");
      field = text;
      continue;
    }
    const auto [place, is_new] = settings.emplace(known != nullptr ? known->name() : name, text);
    if (!is_new) throw WrongUsage(name + " is given twice");
    // A bare number takes the typed measure, so that the server rejects a length used as an angle.
    if (known != nullptr && known->unit().empty() && known->value().has_number_value())
      known->set_unit(BaseUnitOf(text));
    (*request.mutable_overrides())[place->first] =
        known != nullptr ? ParseInUnit(name, text, known->unit()) : ParseQuantity(name, text);
  }
  ApplyMaterial(material, density, *request.mutable_intent());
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
  v1::StreamPartRequest streamed;
  *streamed.mutable_request() = std::move(request);
  grpc::Status status = connection.TryStream(&Stub::StreamPart, streamed, response);
  while (DeclareUnits(RejectionIn(status), settings, *streamed.mutable_request())) {
    status = connection.TryStream(&Stub::StreamPart, streamed, response);
  }
  connection.Check(status);
  return response;
}

// Returns the names of the pictures that follow the standard ones, if those were asked for.
std::vector<std::string> ViewsIn(const v1::BuildPartResponse& response, bool has_four,
                                 size_t view_count) {
  std::vector<std::string> names;
  for (const v1::File& file : response.files()) {
    // The name becomes part of a path, so it must not lead to another folder.
    if (RE2::FullMatch(file.view(), "[a-z0-9-]+")) names.push_back(file.view());
  }
  if (view_count > 0 && names.size() != view_count + (has_four ? kStandardViews.size() : 0)) {
    throw OlderServer("draw other views");
  }
  return {names.end() - static_cast<std::ptrdiff_t>(view_count), names.end()};
}

}  // namespace

void RunPart(const CommandLine& line) {
  v1::BuildPartRequest request = NamesStepFile(line.request_file)
                                     ? RequestToImport(line.request_file)
                                     : ReadPartRequest(line.request_file);
  const Settings settings = ApplySettings(line, request);
  for (const std::string& view : line.views) *request.add_views() = ParseView(view);
  const int view_count = request.views_size();
  const bool saves_pictures = std::ranges::count(line.outputs, v1::FORMAT_PNG, FormatOf) > 0;
  if (view_count > 0 && !saves_pictures && !line.json) {
    throw WrongUsage("a view is saved beside a picture; add one, such as -o part.png");
  }
  if (line.includes_mesh) request.set_include_mesh(true);
  if (request.include_mesh() && !line.json) {
    throw WrongUsage("the mesh is printed only as JSON; add --json, or save it with -o part.glb");
  }
  for (const std::string& path : line.outputs) request.add_formats(FormatOf(path));
  AddImportedFiles(line, request);
  OutputFiles files(line.outputs, Subject::kSolid);
  const bool has_four = std::ranges::count(request.formats(), v1::FORMAT_PNG) > 0;
  v1::BuildPartResponse response = Build(line, settings, std::move(request));
  files.AddViews(ViewsIn(response, has_four, view_count));
  Deliver(response, files, line);
}

void RunSchema(const CommandLine& line) {
  const auto response = Connection(line).Call(&Stub::GetIntentSchema, v1::GetIntentSchemaRequest());
  fmt::print("{}\n", nlohmann::ordered_json::parse(response.json_schema()).dump(2));
}

}  // namespace mechc::cli
