#include "core/drawing/refusal.h"

#include <fmt/format.h>

#include "core/rejection/names.h"

namespace mechc::drawing {

void Refuse(Reason reason, std::string_view what, std::optional<Point> place) {
  throw Refusal({.scope = Scope::kSection,
                 .parameter = "drawing",
                 .reason = reason,
                 .message = fmt::format("drawing {}", what),
                 .place = place});
}

std::string OnLayer(std::string_view layer) {
  return layer.empty() ? "" : " on layer " + Quoted(layer);
}

void RequireAtMost(size_t most, size_t count, std::string_view things) {
  if (count <= most) return;
  throw Refusal({.scope = Scope::kSection,
                 .parameter = "drawing",
                 .reason = Reason::kOutOfRange,
                 .message = fmt::format("drawing has over {} {}, which is the limit", most, things),
                 .value = static_cast<double>(count),
                 .limit = Limit{Bound::kMax, static_cast<double>(most)}});
}

}  // namespace mechc::drawing
