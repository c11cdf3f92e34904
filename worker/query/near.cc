#include "worker/query/near.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/export/decimal.h"
#include "core/rejection/limits.h"
#include "worker/io/notices.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/shapes.h"

namespace mechc::worker {

void RejectIfFar(const gp_Pnt& point, const std::string& path, const Bnd_Box& bounds,
                 const std::optional<gp_Pnt>& on_edge) {
  const double diagonal = std::sqrt(bounds.SquareExtent());
  for (int axis = 1; axis <= 3; ++axis) {
    const double given = point.Coord(axis);
    const double allowed = std::clamp(given, bounds.CornerMin().Coord(axis) - diagonal,
                                      bounds.CornerMax().Coord(axis) + diagonal);
    if (std::abs(given - allowed) <= kToleranceMm) continue;
    const std::string name = fmt::format("{}[{}]", path, axis - 1);
    Violation violation = PastLimit({Scope::kIntent, name, "mm", given}, Reason::kOutOfRange,
                                    {given > allowed ? Bound::kMax : Bound::kMin, allowed},
                                    "to be near the target, which runs " + InWords(bounds));
    if (on_edge) {
      constexpr int kDecimals = 7;  // With fewer, edges that meet at the point might not tie.
      violation.message +=
          fmt::format("; for the nearest edge, use [{}, {}, {}]", Decimal(on_edge->X(), kDecimals),
                      Decimal(on_edge->Y(), kDecimals), Decimal(on_edge->Z(), kDecimals));
    }
    throw Rejected(violation);
  }
}

void RejectTie(const gp_Pnt& point, const std::string& path, std::string_view things,
               const std::vector<gp_Pnt>& middles) {
  constexpr size_t kMostListed = 8;
  auto listed = Mapped(middles, [](const gp_Pnt& middle) { return InWords(middle); });
  std::ranges::sort(listed);
  listed.resize(std::min(listed.size(), kMostListed));
  throw Rejected(path, Reason::kAmbiguous,
                 fmt::format("has {} {} equally near {}; for one of them, use {}{}", middles.size(),
                             things, InWords(point), fmt::join(listed, " or "),
                             middles.size() > kMostListed ? ", and so on" : ""));
}

}  // namespace mechc::worker
