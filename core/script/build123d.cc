#include <fmt/format.h>

#include "core/script/python.h"
#include "core/script/scripts.h"
#include "core/script/section_code.h"

namespace mechc {
namespace {

constexpr const char* kScript = R"py("""{name} member, by mechc, for build123d.

Change a dimension and run this again. It writes the STEP file of its own name beside itself, and
replaces only one that it or mechc wrote. Unlike mechc, it does not check ranges, or that a corner
radius leaves every wall thick enough.
"""

import pathlib
{imports}
from build123d import Edge, Face, Solid, Vector, Wire

Body = Solid

{dimensions}{section}

{saving}def vector(point: complex) -> Vector:
    return Vector(point.real, point.imag)


def edge(piece: Piece) -> Edge:
    if not piece.turn:
        return Edge.make_line(vector(piece.start), vector(piece.end))
    middle = piece.centre + (piece.start - piece.centre) * toward(piece.turn / 2)
    return Edge.make_three_point_arc(vector(piece.start), vector(middle), vector(piece.end))


outer, *holes = (Wire([edge(piece) for piece in loop]) for loop in loops)
part = Solid.extrude(Face(outer, holes), Vector(0, 0, length_mm / segment_count))
part.label = f"{name} {{length_mm / segment_count:g}} mm"
if not part.is_valid:
    raise ValueError("these dimensions give no valid solid; try a smaller corner_radius_mm")

if __name__ == "__main__":
    step_file = pathlib.Path(__file__).with_suffix(".step")
    write_step(part, step_file)
    print(f"Wrote {{step_file}}: {{part.volume:.3f}} mm3")
)py";

}  // namespace

std::string WriteBuild123d(const Member& member) {
  static const std::string saving = python::Library{"step_file"}.NeededBy("write_step");
  const Profile& profile = *member.section.resolved.profile;
  return fmt::format(kScript, fmt::arg("name", profile.name), fmt::arg("imports", kSectionImports),
                     fmt::arg("dimensions", DimensionCode(member)), fmt::arg("saving", saving),
                     fmt::arg("section", SectionCode(member.section, kShortestCadEdgeMm)));
}

}  // namespace mechc
