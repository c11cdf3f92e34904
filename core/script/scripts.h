#pragma once

// Writes Python programs that build a part, or one piece of a member, from its named dimensions.
// A user can edit a dimension in such a program and run it again, with no mechc.

#include <optional>
#include <string>

#include "core/history/history.h"
#include "core/rejection/rejection.h"
#include "core/section/member.h"

namespace mechc {

// A journal leaves out any shorter curve. It is twice the tolerance within which NX chains curves.
inline constexpr double kShortestNxCurveMm = 0.002;

// Rejects the format, which is that of a script, for each step that imports a file or selects by
// id. Only the service can follow those, so a history with any must not be given to the functions
// below.
void RejectUnscriptable(const part::History& history, std::string_view format,
                        Rejection& rejection);

// Returns a build123d script, which writes a STEP file beside itself.
std::string WriteBuild123d(const Member& member);
std::string WriteBuild123d(const part::History& history);

// Returns an NX Open journal, which makes expressions, curves and an extrude in the work part.
std::string WriteNxJournal(const Member& member);

// Returns an NX Open journal with a feature for each step, driven by expressions. If there are
// steps that a journal cannot express, it rejects each of them and returns nothing.
std::optional<std::string> WriteNxJournal(const part::History& history, Rejection& rejection);

}  // namespace mechc
