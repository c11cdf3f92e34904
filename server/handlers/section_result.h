// Answers one section of a batch or a stream. Whatever is wrong with a section becomes its own
// rejection, and does not end the call.
#pragma once

#include <optional>
#include <string>

#include "core/section/member.h"
#include "server/convert/analysis_messages.h"
#include "server/convert/section_messages.h"
#include "server/files/files.h"
#include "server/rpc.h"

namespace mechc::server {

// What is asked for with each section. It points into the request.
struct ResultOptions {
  // Reads and checks the fields that the requests of a batch and of a stream share.
  ResultOptions(const auto& request, Rejection& faults)
      : includes_outline(request.include_outlines()), analysis(AnalysisOptionsIn(request)) {
    if (request.has_member()) {
      analysis.straps = request.member().straps();
      member = FromProto(request.member());
      member->poisson_ratio = analysis.poisson_ratio;
      CheckExtrusion(*member, faults);
    }
    CheckAnalysisOptions(analysis, member.has_value(), faults);
  }

  bool includes_outline;
  AnalysisOptions analysis;
  std::optional<MemberOptions> member;
  std::optional<RequestedFiles> files;
};

struct EncodedResult {
  std::string bytes;  // These are a batch's or a stream's response, with only this result.
  size_t outline_bytes = 0;
  bool is_built = false;
};

// The section has the whole of the time that the server gives a job. Throws Expired only if the
// caller has left or its deadline has passed, and Preempted.
EncodedResult ResultOf(const v1::Section& asked, const ResultOptions& options,
                       const CallContext& call);

// Counts the rejection in the metrics too.
EncodedResult ResultOf(const Rejection& rejection, const CallContext& call);

// Returns a rejection that says what the status does, and blames `parameter` if that names none.
EncodedResult ResultOf(const grpc::Status& status, std::string_view parameter);

}  // namespace mechc::server
