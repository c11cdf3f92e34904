// Places the solids of a STEP file.

#include <fmt/format.h>

#include "core/history/ids.h"
#include "core/rejection/names.h"
#include "worker/io/step_reader.h"
#include "worker/kernel/order.h"
#include "worker/kernel/transforms.h"
#include "worker/naming/roles.h"
#include "worker/shapes/solid.h"

namespace mechc::worker {

Body Build(const part::Import& import, const Site& site) try {
  const auto [solids, loose_faces] = ReadStep(import.bytes);
  if (loose_faces > 0) {
    Warn(site.Path("file"), Reason::kSurfacesLeftOut,
         fmt::format("is {}, which has {} faces that belong to no solid; they are left out",
                     Quoted(import.name), loose_faces),
         site.warnings);
  }
  Body body(InOrder(Together(solids)), site.step);
  // Each id holds the file's tag, so that it names no face of another file.
  NameFaces(body, site.step,
            [tag = part::TagOf(import.bytes), number = 0](const TopoDS_Face& /*face*/) mutable {
              return fmt::format("face{}-{}", ++number, tag);
            });
  return body.Copy(site.Turning() * Shift(ToXyz(site.step.frame.origin)));
} catch (const BadStepFile& bad) {
  throw Rejected(site.Path("file"), bad.reason,
                 fmt::format("is {}, which {}", Quoted(import.name), bad.what()));
}

}  // namespace mechc::worker
