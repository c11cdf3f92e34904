#pragma once

#include "core/rejection/rejection.h"
#include "mechc/v1/part_report.pb.h"
#include "worker/ops/hole.h"

namespace mechc::worker {

using Warnings = google::protobuf::RepeatedPtrField<v1::Warning>;

// The message is the path, then `what`.
void Warn(const std::string& path, Reason reason, std::string_view what, Warnings& warnings);

// `bodies` and `hollows` are each feature's own, before they were combined into `whole`.
void WarnOfFilledHoles(const part::Plan& plan, const std::vector<Body>& bodies,
                       const std::vector<std::vector<Hollow>>& hollows, const Body& whole,
                       Warnings& warnings);

// Of several solids, and of sealed cavities.
void WarnOfPieces(const Body& whole, Warnings& warnings);

}  // namespace mechc::worker
