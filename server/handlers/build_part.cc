#include "server/handlers/build_part.h"

#include "core/history/digest.h"
#include "core/intent/faults.h"
#include "core/intent/lower.h"
#include "core/script/scripts.h"
#include "server/convert/part_messages.h"
#include "server/files/names.h"
#include "server/handlers/solids.h"

namespace mechc::server {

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
  BuiltPart part{*std::move(history), LabelFor(name, "Part"), TitleFor(name, "Part")};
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
        BuildSolid(files, request.include_mesh(), part, response, with_worker);
        Rejection misses;
        CheckExpectation(part.history.expected, MeasuresIn(response.report()), misses);
        if (!misses.empty()) return with_worker.Reject(misses);
        files.Write(part, with_worker, response);
        return grpc::Status::OK;
      });
}

}  // namespace mechc::server
