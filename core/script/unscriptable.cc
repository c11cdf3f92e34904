#include <fmt/format.h>

#include "core/script/scripts.h"

namespace mechc {

void RejectUnscriptable(const part::History& history, std::string_view format,
                        Rejection& rejection) {
  for (const part::Step& step : history.steps) {
    const bool imports = part::ShapeOf<part::Import>(step) != nullptr;
    if (!imports && !step.selects_by_id) continue;
    rejection.Add({Scope::kRequest, "formats", Reason::kUnsupportedFormat,
                   fmt::format("formats has {}, but {} {}, which no script can do; ask for "
                               "FORMAT_STEP{}",
                               format, step.path, imports ? "imports a file" : "selects by id",
                               imports ? "" : ", or select by near with the report's point_mm")});
  }
}

}  // namespace mechc
