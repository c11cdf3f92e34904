// The commands `mechc section` and `mechc member`.

#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/deliver.h"
#include "client/cli/quantity.h"
#include "client/cli/requests.h"
#include "client/common/failure.h"
#include "core/rejection/names.h"
#include "mechc/v1/geometry_service.grpc.pb.h"

namespace mechc::cli {
namespace {

using Stub = v1::GeometryService::Stub;

// Sets a parameter, and removes any value that the JSON file gave it under another spelling.
void SetParameter(const std::string& name, const std::string& text,
                  google::protobuf::Map<std::string, double>& params) {
  for (auto entry = params.begin(); entry != params.end();) {
    entry = SameName(entry->first, name) ? params.erase(entry) : std::next(entry);
  }
  params[name] = ParseQuantity(name, text);
}

template <typename Request>
Request WithParametersAndFormats(Request request, const CommandLine& line) {
  if (line.profile.empty() && line.request_file.empty() && line.drawing.file.empty()) {
    throw WrongUsage("name a profile or a JSON request; mechc profiles lists the profiles");
  }
  for (const auto& [name, text] : line.parameters) {
    SetParameter(name, text, *request.mutable_section()->mutable_params());
  }
  for (const std::string& path : line.outputs) request.add_formats(FormatOf(path));
  return request;
}

bool NamesAMaterial(const v1::CustomShape& shape) {
  const auto is_named = [](const auto& solid) { return !SameName(solid.material(), ""); };
  return std::ranges::any_of(shape.solids(), is_named) ||
         std::ranges::any_of(shape.circles(), is_named);
}

// An older server ignores the fields that it does not know, so the response is checked for them.
void CheckSectionIsAsAsked(const auto& request, const auto& response) {
  const bool is_analyzed = response.has_analysis() || response.composite().has_analysis();
  if (request.analyze() && !is_analyzed) throw OlderServer("analyze a section");
  if (request.has_loads() && !response.has_stresses()) throw OlderServer("give stresses");
  if (NamesAMaterial(request.section().custom()) && !response.has_composite()) {
    throw OlderServer("build a composite");
  }
  if (request.section().has_drawing() && !response.has_drawing())
    throw OlderServer("read a drawing");
  if (request.section().has_custom() && !SameName(response.resolved().profile(), "Custom")) {
    throw OlderServer("build a custom shape");
  }
}

// Only files can make a reply large, so a member with none needs no stream.
v1::BuildMemberResponse BuildMember(const CommandLine& line,
                                    const v1::BuildMemberRequest& request) {
  const Connection connection(
      line, /*needs_worker=*/SameName(request.ends(), "keyed") && !request.formats().empty());
  if (request.formats().empty()) return connection.Call(&Stub::BuildMember, request);
  v1::StreamMemberRequest streamed;
  *streamed.mutable_request() = request;
  v1::BuildMemberResponse response;
  connection.Check(connection.TryStream(&Stub::StreamMember, streamed, response));
  return response;
}

}  // namespace

void RunSection(const CommandLine& line) {
  const auto request = WithParametersAndFormats(ReadSectionRequest(line), line);
  OutputFiles files(line.outputs, Subject::kSection);
  if (request.has_loads()) files.AddContourPlots();
  auto response = Connection(line).Call(&Stub::BuildSection, request);
  CheckSectionIsAsAsked(request, response);
  Deliver(response, files, line, request.loads());
}

void RunMember(const CommandLine& line) {
  const auto request = WithParametersAndFormats(ReadMemberRequest(line), line);
  OutputFiles files(line.outputs, Subject::kSolid);
  if (request.has_loads()) files.AddContourPlots();
  auto response = BuildMember(line, request);
  CheckSectionIsAsAsked(request, response);
  if (request.has_max_segment_mm() && response.member().segment_count() == 0) {
    throw OlderServer("split a member");
  }
  if (SameName(request.ends(), "keyed") && response.pieces().empty())
    throw OlderServer("key a member's ends");
  const bool sets_modulus = request.has_shell_modulus_mpa() || request.has_strap_modulus_mpa();
  if (sets_modulus && response.member().strap_modulus_mpa() == 0) {
    throw OlderServer("give a member's stiffness");
  }
  Deliver(response, files, line, request.loads());
}

}  // namespace mechc::cli
