#include "server/handlers/build_part.h"

#include <set>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "core/history/codec.h"
#include "core/history/digest.h"
#include "core/intent/faults.h"
#include "core/intent/lower.h"
#include "core/picture/views.h"
#include "core/rejection/names.h"
#include "core/script/scripts.h"
#include "server/convert/part_messages.h"
#include "server/files/file_types.h"
#include "server/files/files.h"
#include "server/files/glb_scenes.h"
#include "server/workers/worker.h"

namespace mechc::server {
namespace {

// Returns the name on one line, with none of the characters that XML cannot hold.
std::string FitForXml(std::string_view name) {
  std::string text = absl::StrReplaceAll(std::string(name), {{"\uFFFE", " "}, {"\uFFFF", " "}});
  std::ranges::replace_if(text, absl::ascii_iscntrl, ' ');
  return text;
}

std::string LabelFor(std::string_view name) {
  std::string label = FitForXml(Excerpt(name));
  absl::StripAsciiWhitespace(&label);
  return label.empty() ? "Part" : label;
}

std::string TitleFor(std::string_view name) {
  return LabelFor(name) + (Excerpt(name).size() < name.size() ? "\u2026" : "");
}

void WarnOfNameNotDrawn(v1::Warning& warning) {
  warning.set_reason("NAME_NOT_DRAWN");
  warning.set_parameter("name");
  warning.set_message(
      "name is left out of the pictures, which cannot draw a letter that their font lacks, a "
      "combining mark or right-to-left text; STEP and 3MF files hold it");
}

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

void Build(const RequestedFiles& files, bool includes_mesh, BuiltPart& part,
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

}  // namespace

grpc::Status HandleBuildPart(const v1::BuildPartRequest& request, v1::BuildPartResponse& response,
                             const CallContext& call) {
  Rejection rejection;
  const RequestedFiles files(request, rejection);
  const bool has_extras = !part::Trimmed(request.intent().extras()).empty();
  if (has_extras &&
      !(files.size() == 1 && !request.include_mesh() && files.Has(v1::FORMAT_BUILD123D))) {
    rejection.Add(part::Fault(
        "extras", Reason::kExtrasNotRun,
        "is code, which the service never runs; say it with steps, or with features and "
        "modifiers, or ask for FORMAT_BUILD123D alone"));
  }
  std::vector<Violation> warnings;
  std::optional<part::History> history = part::Lower(
      FromProto(request.intent()), {request.overrides().begin(), request.overrides().end()},
      warnings, rejection, {request.inputs().begin(), request.inputs().end()});
  for (const v1::Format script : {v1::FORMAT_BUILD123D, v1::FORMAT_NX_JOURNAL}) {
    if (history && files.Has(script)) RejectUnscriptable(*history, Format_Name(script), rejection);
  }
  if (!history || !rejection.empty()) return call.Reject(rejection);

  const std::string& name = request.intent().name();
  BuiltPart part{*std::move(history), LabelFor(name), TitleFor(name)};
  if (files.Has(v1::FORMAT_NX_JOURNAL)) {
    std::optional<std::string> journal = WriteNxJournal(part.history, rejection);
    if (!journal) return call.Reject(rejection);
    part.journal = *std::move(journal);
  }
  if (has_extras) {
    warnings.push_back(part::Fault("extras", Reason::kExtrasNotRun,
                                   "is at the end of the script. It was not read or run, and the "
                                   "part was not built"));
  }
  for (const Violation& warning : warnings) ToProto(warning, *response.add_warnings());
  if (has_extras) {
    files.Write(part, call, response);
    return grpc::Status::OK;
  }
  call.prefixes = PrefixesOf(part.history);
  return call.ContinueWithWorker(
      [files, part = std::move(part), &request, &response](const CallContext& with_worker) mutable {
        Build(files, request.include_mesh(), part, response, with_worker);
        Rejection misses;
        CheckExpectation(part.history.expected, MeasuresIn(response.report()), misses);
        if (!misses.empty()) return with_worker.Reject(misses);
        files.Write(part, with_worker, response);
        return grpc::Status::OK;
      });
}

}  // namespace mechc::server
