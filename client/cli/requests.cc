#include "client/cli/requests.h"

#include <fmt/format.h>

#include "client/cli/drawing_file.h"
#include "client/cli/json.h"
#include "client/cli/quantity.h"
#include "client/common/failure.h"

namespace mechc::cli {
namespace {

// The file's outermost fields tell whether it is a request, a section or a shape.
void ReadFile(const std::string& path, auto& request) {
  const JsonFile file(path);
  if (file.SetsAFieldOf(request)) return file.Fill(request);
  if (file.SetsAFieldOf(v1::Section())) return file.Fill(*request.mutable_section());
  if (file.SetsAFieldOf(v1::CustomShape())) {
    return file.Fill(*request.mutable_section()->mutable_custom());
  }
  file.Fill(request);
}

template <typename Request>
Request ReadRequest(const CommandLine& line) {
  Request request;
  if (!line.request_file.empty()) ReadFile(line.request_file, request);
  v1::Section& section = *request.mutable_section();
  if (!line.profile.empty()) section.set_profile(line.profile);
  // The profile is named, so that a server which is too old for custom shapes rejects it clearly.
  if (section.has_custom() && section.profile().empty()) section.set_profile("Custom");
  AddDrawing(line, section);
  if (line.family) section.set_family(*line.family);
  if (line.strap) section.set_strap(*line.strap);
  if (line.analyze) request.set_analyze(true);
  Apply(line.stress, request);
  return request;
}

v1::Vector ParseBed(const std::string& text) {
  const std::vector<std::string> sizes = SplitSizes(text);
  if (sizes.size() != 3)
    throw WrongUsage(fmt::format("--bed is {:?} but takes three sizes, such as 220x220x250", text));
  v1::Vector bed;
  bed.set_x(ParseQuantity("bed_mm", sizes[0]));
  bed.set_y(ParseQuantity("bed_mm", sizes[1]));
  bed.set_z(ParseQuantity("bed_mm", sizes[2]));
  return bed;
}

}  // namespace

v1::BuildSectionRequest ReadSectionRequest(const CommandLine& line) {
  return ReadRequest<v1::BuildSectionRequest>(line);
}

v1::BuildPartRequest ReadPartRequest(const std::string& path) {
  v1::BuildPartRequest request;
  if (const JsonFile file(path); file.Sets("intent")) {
    file.Fill(request);
  } else {
    file.Fill(*request.mutable_intent());
  }
  return request;
}

v1::BuildMemberRequest ReadMemberRequest(const CommandLine& line) {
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
  if (line.ends) request.set_ends(*line.ends);
  if (line.clearance)
    request.set_socket_clearance_mm(ParseQuantity("socket_clearance_mm", *line.clearance));
  if (line.shell_modulus) {
    request.set_shell_modulus_mpa(ParseQuantity("shell_modulus_mpa", *line.shell_modulus));
  }
  if (line.strap_modulus) {
    request.set_strap_modulus_mpa(ParseQuantity("strap_modulus_mpa", *line.strap_modulus));
  }
  return request;
}

v1::BuildFrameRequest ReadFrameRequest(const CommandLine& line) {
  v1::BuildFrameRequest request;
  if (const JsonFile file(line.request_file); file.Sets("frame")) {
    file.Fill(request);
  } else if (file.SetsAFieldOf(request)) {
    throw WrongUsage(
        R"(bed_mm and formats stand beside the frame, as in {"frame": {...}, "bed_mm": {...}})");
  } else {
    file.Fill(*request.mutable_frame());
  }
  if (line.bed) *request.mutable_bed_mm() = ParseBed(*line.bed);
  if (line.clearance) {
    request.mutable_frame()->set_socket_clearance_mm(
        ParseQuantity("socket_clearance_mm", *line.clearance));
  }
  return request;
}

}  // namespace mechc::cli
