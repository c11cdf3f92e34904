#pragma once

#include "core/rejection/rejection.h"
#include "mechc/v1/part_report.pb.h"
#include "worker/query/body.h"

// Warnings of what a caller may not have meant, in a part that was built.
namespace mechc::worker {

using Warnings = google::protobuf::RepeatedPtrField<v1::Warning>;

// The message is the path, and then `what`.
void Warn(const std::string& path, Reason reason, std::string_view what, Warnings& warnings);

// Warns of a body in several pieces, of sealed cavities, and of bodies that overlap. `bodies` are
// the history's results.
void WarnOfPieces(const part::History& history, const std::vector<Body>& bodies,
                  Warnings& warnings);

}  // namespace mechc::worker
