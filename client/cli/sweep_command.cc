// The command `mechc sweep`.

#include <fmt/format.h>

#include "client/cli/commands.h"
#include "client/cli/requests.h"
#include "client/cli/sweep/report.h"
#include "client/cli/sweep/run.h"
#include "mechc/v1/geometry_service.grpc.pb.h"

namespace mechc::cli {
namespace {

// The member is as long as its span, unless the request makes it longer.
void FitToSpan(const sweep::Span& span, v1::BuildMemberRequest& request) {
  if (!request.has_length_mm()) request.set_length_mm(span.length_mm);
  if (request.length_mm() < span.length_mm) {
    throw WrongUsage(fmt::format("length_mm is {} but must be at least --span, {} mm",
                                 request.length_mm(), span.length_mm));
  }
  if (request.has_max_segment_mm() && request.max_segment_mm() < request.length_mm()) {
    throw WrongUsage(fmt::format(
        "max_segment_mm is {} but must be at least {} mm with --span, since the sag of a member "
        "in pieces is not computed",
        request.max_segment_mm(), request.length_mm()));
  }
}

}  // namespace

void RunSweep(const CommandLine& line) {
  const sweep::Goal goal(line.sweep);
  v1::BuildMemberRequest request = ReadMemberRequest(line);
  if (request.has_loads()) {
    throw WrongUsage("a sweep takes no loads on a section; give --span and --load");
  }
  if (!request.straps().empty()) throw WrongUsage("a sweep takes straps only as --straps");
  if (goal.span) FitToSpan(*goal.span, request);
  // The length decides whether there is a cut, so the report and the winner's command must give it.
  if (request.has_max_segment_mm() && !request.has_length_mm()) {
    request.set_length_mm(sweep::kDefaultLengthMm);
  }
  if (request.has_density_g_cm3() && !request.has_shell_modulus_mpa()) {
    throw WrongUsage("a shell that is given by its density has no stiffness; add --shell-modulus");
  }
  if (goal.min_torsion_n_m2 && request.has_density_g_cm3() && !request.has_shear_modulus_mpa() &&
      !request.has_poisson_ratio()) {
    throw WrongUsage("a shell that is given by its density has no GJ; add --shear-modulus");
  }
  Connection connection(line);
  const auto catalogue =
      connection.Call(&v1::GeometryService::Stub::ListProfiles, v1::ListProfilesRequest());
  const sweep::Plan plan(line, request.section(), goal, catalogue, connection);
  sweep::Files files(line.outputs, plan, goal);
  sweep::Tally tally(goal, line.sweep.top);
  sweep::Run(plan, goal, sweep::Batches(request, plan.shared(), goal, connection), tally, files);

  const sweep::Report report{plan, goal, tally, request, line.request_file};
  if (tally.passed() > 0) files.Commit(tally);
  if (line.json) report.PrintJson();
  if (tally.passed() == 0) throw Failure(ExitCode::kRejected, report.WhyNonePasses());
  if (line.json) return;
  report.PrintTables();
  if (!line.outputs.empty()) fmt::print("\nWrote {}\n", fmt::join(line.outputs, ", "));
}

}  // namespace mechc::cli
