#pragma once

#include <optional>
#include <string>

#include "core/history/history.h"
#include "core/section/member.h"

// Python programs that build a part, or one piece of a member, from its named dimensions.
namespace mechc {

// For build123d. It writes a STEP file beside itself.
std::string WriteBuild123d(const Member& member);
std::string WriteBuild123d(const part::Plan& plan);

// An NX Open journal, which makes expressions, curves and an extrude in the work part.
std::string WriteNxJournal(const Member& member);

// One NX feature for each step, driven by expressions. Rejects the steps that it cannot express.
std::optional<std::string> WriteNxJournal(const part::Plan& plan, Rejection& rejection);

}  // namespace mechc
