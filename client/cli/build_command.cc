// mechc section and mechc member.

#include <algorithm>

#include "client/cli/commands.h"
#include "client/cli/connection.h"
#include "client/cli/deliver.h"
#include "client/cli/json.h"
#include "client/cli/names.h"
#include "client/cli/quantity.h"
#include "client/common/failure.h"
#include "mechc/v1/geometry_service.grpc.pb.h"

namespace mechc::cli {
namespace {

using Stub = v1::GeometryService::Stub;

// Replaces the file's value, however that is spelt.
void SetParameter(const std::string& name, const std::string& text,
                  google::protobuf::Map<std::string, double>& params) {
  const std::string folded = FoldedName(name);
  for (auto entry = params.begin(); entry != params.end();) {
    entry = FoldedName(entry->first) == folded ? params.erase(entry) : std::next(entry);
  }
  params[name] = ParseQuantity(name, text);
}

// The file, if there is one, with what was typed laid over it.
template <typename Request>
Request ReadRequest(const CommandLine& line) {
  if (line.profile.empty() && line.request_file.empty()) {
    throw WrongUsage("name a profile or a JSON request; mechc profiles lists the profiles");
  }
  Request request;
  if (!line.request_file.empty()) ReadJson(line.request_file, request);
  v1::Section& section = *request.mutable_section();
  if (!line.profile.empty()) section.set_profile(line.profile);
  if (line.family) section.set_family(*line.family);
  if (line.strap) section.set_strap(*line.strap);
  for (const auto& [name, text] : line.parameters)
    SetParameter(name, text, *section.mutable_params());
  for (const std::string& path : line.outputs) request.add_formats(FormatOf(path));
  return request;
}

}  // namespace

void RunSection(const CommandLine& line) {
  const auto request = ReadRequest<v1::BuildSectionRequest>(line);
  Deliver(Connection(line).Call(&Stub::BuildSection, request), line);
}

void RunMember(const CommandLine& line) {
  auto request = ReadRequest<v1::BuildMemberRequest>(line);
  if (line.length) request.set_length_mm(ParseQuantity("length_mm", *line.length));
  if (line.material) {
    request.set_material(*line.material);
    request.clear_density_g_cm3();
  }
  if (line.density) {
    request.set_density_g_cm3(ParseQuantity("density_g_cm3", *line.density));
    request.clear_material();
  }
  if (line.max_segment) {
    request.set_max_segment_mm(ParseQuantity("max_segment_mm", *line.max_segment));
  }
  const bool needs_worker = std::ranges::count(request.formats(), v1::FORMAT_STEP) > 0;
  const auto response = Connection(line, needs_worker).Call(&Stub::BuildMember, request);
  if (request.has_max_segment_mm() && response.member().segment_count() == 0) {
    throw Failure(ExitCode::kFailed, "the server is of a release that cannot split a member");
  }
  Deliver(response, line);
}

}  // namespace mechc::cli
