#include "core/script/scripts.h"

namespace mechc {

std::optional<std::string> WriteNxJournal(const part::Plan& plan, Rejection& rejection) {
  rejection.Add({Scope::kIntent, plan.features.front().step.path, Reason::kUnsupportedFormat,
                 "the NX journal cannot express this step"});
  return std::nullopt;
}

}  // namespace mechc
