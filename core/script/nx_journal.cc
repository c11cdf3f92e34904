#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "core/script/scripts.h"
#include "core/script/section_code.h"

namespace mechc {
namespace {

// Twice the tolerance within which the journal has NX chain curves.
constexpr double kShortestCurveMm = 0.002;

// Only calls that tests/interop/nx knows, each of which was checked against the public API.
constexpr const char* kJournal = R"py("""{name} member, by mechc, as an NX Open journal.

Open an empty part in millimetres, and play this. In NX, the expressions length_mm and
segment_count drive the extrude. The others record the section: to change that, edit a dimension
here and play this in a new part. It was written from the public API, and has not been run in NX.
"""

{imports}
import NXOpen
import NXOpen.Features
import NXOpen.GeometricUtilities

{dimensions}{section}
X, Y, Z = (NXOpen.Vector3d(*axis) for axis in ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)))


def point(at: complex) -> NXOpen.Point3d:
    return NXOpen.Point3d(float(at.real), float(at.imag), 0.0)


def add_expression(part: NXOpen.Part, name: str, value: float, comment: str) -> None:
    formula = f"{{name}}={{value:.12f}}".rstrip("0").rstrip(".")
    if name.endswith("_count"):
        expression = part.Expressions.Create(formula)
    else:
        unit = part.UnitCollection.FindObject("Degrees" if name.endswith("_deg") else "MilliMeter")
        expression = part.Expressions.CreateWithUnits(formula, unit)
    expression.EditComment(comment)


def add_curve(part: NXOpen.Part, piece: Piece) -> NXOpen.Curve:
    if not piece.turn:
        return part.Curves.CreateLine(point(piece.start), point(piece.end))
    first, last = piece.start - piece.centre, piece.end - piece.centre
    if piece.turn < 0:  # An arc in NX runs counter-clockwise.
        first, last = last, first
    start = phase(first) % radians(360)
    end = start + phase(last / first)
    return part.Curves.CreateArc(point(piece.centre), X, Y, abs(first), start, end)


def add_section(part: NXOpen.Part) -> NXOpen.Section:
    section = part.Sections.CreateSection(0.00095, 0.001, 0.05)
    no_connector = NXOpen.NXObject.Null
    for loop in loops:
        curves = [add_curve(part, piece) for piece in loop]
        rules = [part.ScRuleFactory.CreateRuleCurveDumb(curves)]
        near, mode = point(loop[0].start), NXOpen.Section.Mode.Create
        section.AddToSection(rules, curves[0], no_connector, no_connector, near, mode, False)
    return section


def add_extrude(part: NXOpen.Part) -> None:
    builder = part.Features.CreateExtrudeBuilder(NXOpen.Features.Feature.Null)
    try:
        builder.Section = add_section(part)
        builder.DistanceTolerance = 0.001
        update = NXOpen.SmartObject.UpdateOption.WithinModeling
        builder.Direction = part.Directions.CreateDirection(point(0), Z, update)
        builder.Limits.StartExtend.Value.RightHandSide = "0"
        builder.Limits.EndExtend.Value.RightHandSide = "length_mm / segment_count"
        new_body = NXOpen.GeometricUtilities.BooleanOperation.BooleanType.Create
        builder.BooleanOperation.Type = new_body
        builder.CommitFeature().SetName("{feature}_member")
    finally:
        builder.Destroy()


def main() -> None:
    session = NXOpen.Session.GetSession()
    part = session.Parts.Work
    if part is None or part.PartUnits != NXOpen.BasePart.Units.Millimeters:
        raise RuntimeError("open an empty part in millimetres, then play this again")
    session.SetUndoMark(NXOpen.Session.MarkVisibility.Visible, "{name} member")
    add_expression(part, "length_mm", length_mm, "Length of the member")
    add_expression(part, "segment_count", segment_count, "Equal pieces that it is printed in")
    for name, value in recorded.items():
        add_expression(part, name, value, "A record only: the model does not follow it")
    add_extrude(part)


recorded = {{
    "max_segment_mm": max_segment_mm,
{recorded}}}

if __name__ == "__main__":
    main()
)py";

}  // namespace

std::string WriteNxJournal(const Member& member) {
  const Profile& profile = *member.section.resolved.profile;
  std::string recorded;
  for (size_t i = 0; i < profile.parameters.size(); ++i) {
    if (!member.section.resolved.HasValue(i)) continue;
    recorded += fmt::format("    \"{0}\": {0},\n", profile.parameters[i].name);
  }
  return fmt::format(kJournal, fmt::arg("name", profile.name), fmt::arg("imports", kSectionImports),
                     fmt::arg("dimensions", DimensionCode(member)),
                     fmt::arg("section", SectionCode(member.section, kShortestCurveMm)),
                     fmt::arg("recorded", recorded),
                     fmt::arg("feature", absl::StrReplaceAll(std::string(profile.name),
                                                             {{"-", "_"}, {" ", "_"}})));
}

}  // namespace mechc
