// Has a worker build a history, for the files that are written from its solid.
#pragma once

#include "core/pieces/piece.h"
#include "server/files/file_types.h"
#include "server/files/files.h"

namespace mechc::server {

// Fills in what the files need of the part, and the response's report, warnings and any mesh.
void BuildSolid(const RequestedFiles& files, bool includes_mesh, BuiltPart& part,
                v1::BuildPartResponse& response, const CallContext& call);

// Builds the history of a frame's or a member's pieces, which has a job's time to itself. The
// caller is told of it as `progress`, and a fault is laid to `culprit`.
void BuildPieces(const RequestedFiles& files, const v1::Progress& progress,
                 const Violation& culprit, BuiltPart& part, const CallContext& call);

// Returns the call with a job's whole time ahead of it again.
CallContext Renewed(CallContext call);

void WarnOfNameNotDrawn(v1::Warning& warning);

}  // namespace mechc::server
