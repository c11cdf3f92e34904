#include "client/cli/sweep/batches.h"

#include <algorithm>

#include "mechc/v1/geometry_service.grpc.pb.h"

namespace mechc::cli::sweep {
namespace {

// These limits keep a request and its reply within the server's default sizes, even if every
// section is rejected.
constexpr size_t kMostSections = 1000;
constexpr size_t kMostShapeBytes = 1 << 19;
// An analysis takes milliseconds, so fewer fit within one call's timeout.
constexpr size_t kMostAnalyses = 50;

}  // namespace

Batches::Batches(const v1::BuildMemberRequest& request, v1::Section shared, const Goal& goal,
                 Connection& connection)
    : connection_(connection),
      needs_outlines_(goal.fit.has_value()),
      needs_torsion_(goal.min_torsion_n_m2.has_value()),
      shared_(std::move(shared)) {
  size_t bytes = shared_.ByteSizeLong() + 1;
  // Each side of a custom shape may cross every other, so its outline can grow as its square.
  if (needs_outlines_) bytes += bytes * bytes / 4;
  size_ = std::clamp<size_t>(kMostShapeBytes / bytes, 1,
                             needs_torsion_ ? kMostAnalyses : kMostSections);

  member_.set_length_mm(request.has_length_mm() ? request.length_mm() : kDefaultLengthMm);
  if (request.has_max_segment_mm()) member_.set_max_segment_mm(request.max_segment_mm());
  member_.set_material(request.material());
  if (request.has_density_g_cm3()) member_.set_density_g_cm3(request.density_g_cm3());
  if (request.has_shell_modulus_mpa()) member_.set_shell_modulus_mpa(request.shell_modulus_mpa());
  if (request.has_strap_modulus_mpa()) member_.set_strap_modulus_mpa(request.strap_modulus_mpa());
  if (request.has_shear_modulus_mpa()) member_.set_shear_modulus_mpa(request.shear_modulus_mpa());
  if (request.has_poisson_ratio()) poisson_ratio_ = request.poisson_ratio();
}

v1::BatchBuildSectionsResponse Batches::Build(const std::vector<Design>& designs) const {
  v1::BatchBuildSectionsRequest request;
  *request.mutable_member() = member_;
  request.set_include_outlines(needs_outlines_);
  request.set_analyze(needs_torsion_);
  if (poisson_ratio_) request.set_poisson_ratio(*poisson_ratio_);
  for (const Design& design : designs) {
    v1::Section& section = *request.add_sections() = shared_;
    section.set_profile(design.Name());
    section.set_strap(design.StrapName());
    for (const auto& [parameter, value] : design.settings) {
      (*section.mutable_params())[parameter->name()] = value;
    }
  }
  connection_.RestartTimeout();
  auto response = connection_.Call(&v1::GeometryService::Stub::BatchBuildSections, request);
  if (response.results_size() != request.sections_size()) {
    throw Failure(ExitCode::kFailed, "the server did not give a result for each section");
  }
  for (const v1::SectionResult& result : response.results()) {
    if (!result.rejection().violations().empty()) continue;
    if (!result.member().has_bonded()) throw OlderServer("give mass and stiffness in a batch");
    if (result.member().segment_count() > 1 && !result.member().has_uncut_bonded()) {
      throw OlderServer("give the stiffness across a cut");
    }
    if (needs_torsion_ && !result.member().bonded().has_gj_n_mm2()) {
      throw OlderServer("give a member's torsional stiffness");
    }
    if (needs_outlines_ && result.outline().loops().empty()) {
      throw OlderServer("give outlines in a batch");
    }
  }
  return response;
}

}  // namespace mechc::cli::sweep
