#include "server/handlers/solids.h"

#include <set>

#include <fmt/format.h>

#include "core/history/codec.h"
#include "core/history/digest.h"
#include "server/convert/part_messages.h"
#include "server/files/glb_scenes.h"
#include "server/files/names.h"
#include "server/workers/worker.h"

namespace mechc::server {
namespace {

// A script would call the kernel's own operation, which fails at these steps or gets them wrong.
void RejectScript(const cad::v1::Answer& answer, const CallContext& call) {
  Rejection rejection;
  std::set<std::string> named;
  for (const std::string& path : answer.constructed_steps()) {
    if (!named.insert(path).second) continue;
    rejection.Add({Scope::kRequest, "formats", Reason::kUnsupportedFormat,
                   fmt::format("formats has FORMAT_BUILD123D, but build123d may fail at {} or make "
                               "another solid; ask for FORMAT_STEP, which build123d can import",
                               path)});
  }
  if (!rejection.empty()) throw Failed(call.Reject(rejection));
}

cad::v1::Job JobFor(const BuiltPart& part, const RequestedFiles& files, bool includes_mesh,
                    const CallContext& call) {
  cad::v1::Job job;
  cad::v1::Part& order = *job.mutable_part();
  order.set_name(part.label);
  order.set_history(part::Encode(part.history));
  for (const size_t body : part.history.results) {
    if (part.history.IsAssembly()) order.add_body_labels(FitForXml(part.history.bodies[body]));
  }
  order.set_wants_step(files.Has(v1::FORMAT_STEP));
  order.set_wants_mesh(files.NeedsMesh());
  order.set_wants_display_mesh(includes_mesh || files.NeedsDisplayMesh());
  order.mutable_prefixes()->Add(call.prefixes.begin(), call.prefixes.end());
  return job;
}

}  // namespace

void BuildSolid(const RequestedFiles& files, bool includes_mesh, BuiltPart& part,
                v1::BuildPartResponse& response, const CallContext& call) {
  const cad::v1::Job job = JobFor(part, files, includes_mesh, call);
  const cad::v1::Part& order = job.part();
  cad::v1::Answer answer = call.worker->Run(job, call);
  if (files.Has(v1::FORMAT_BUILD123D)) RejectScript(answer, call);

  const v1::Vector& min = answer.report().min_mm();
  const v1::Vector& max = answer.report().max_mm();
  part.size = {max.x() - min.x(), max.y() - min.y(), max.z() - min.z()};
  part.centre = {(min.x() + max.x()) / 2, (min.y() + max.y()) / 2, (min.z() + max.z()) / 2};
  part.step = std::move(*answer.mutable_step());
  part.mesh = MeshIn(answer);
  for (int i = 0, solids = 0; files.NeedsMesh() && i < order.body_labels_size(); ++i) {
    solids += answer.report().bodies(i).solid_count();
    part.mesh.objects.push_back({order.body_labels(i), answer.solid_ends(solids - 1)});
  }
  if (files.Has(v1::FORMAT_GLB))
    part.glb = GlbOf(answer.display_mesh(), answer.report(), part.label);
  if (includes_mesh) *response.mutable_mesh() = std::move(*answer.mutable_display_mesh());
  *response.mutable_report() = std::move(*answer.mutable_report());
  response.mutable_warnings()->MergeFrom(answer.warnings());
  if (files.HasPictures() && !CanDrawTitle(part.title)) {
    WarnOfNameNotDrawn(*response.add_warnings());
  }
}

void BuildPieces(const RequestedFiles& files, const v1::Progress& progress,
                 const Violation& culprit, BuiltPart& part, const CallContext& call) {
  const auto fail = [&](std::string_view cause) {
    Violation violation = culprit;
    violation.message += fmt::format(", which the CAD kernel could not make: {}", cause);
    Rejection rejection;
    rejection.Add(std::move(violation));
    return Failed(RejectedStatus(rejection));
  };
  call.tell_progress(progress);
  CallContext own = Renewed(call);
  own.tell_progress = [](const v1::Progress& /*of_step*/) {};
  own.prefixes = PrefixesOf(part.history);
  v1::BuildPartResponse built;
  try {
    BuildSolid(files, /*includes_mesh=*/false, part, built, own);
  } catch (const Expired&) {
    throw Expired("making " + progress.path());
  } catch (const Failed& failed) {
    if (failed.status.error_code() != grpc::INVALID_ARGUMENT) throw;
    throw fail(failed.status.error_message());
  }
  if (built.report().solid_count() != built.report().bodies_size()) throw fail("it falls apart");
  call.metrics.pieces_built().Increment();
}

CallContext Renewed(CallContext call) {
  using Clock = std::chrono::system_clock;
  call.deadline =
      std::min(call.callers_deadline,
               Clock::now() + std::chrono::duration_cast<Clock::duration>(call.job_timeout));
  return call;
}

void WarnOfNameNotDrawn(v1::Warning& warning) {
  warning.set_reason("NAME_NOT_DRAWN");
  warning.set_parameter("name");
  warning.set_message(
      "name is left out of the pictures, which cannot draw a letter that their font lacks, a "
      "combining mark or right-to-left text; STEP and 3MF files hold it");
}

}  // namespace mechc::server
