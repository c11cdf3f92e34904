# Ruled lofts.

import NXOpen
import NXOpen.Features

from .bodies import Solid
from .booleans import united
from .formulas import Numbers, formulas, values
from .session import Journal, commit_bodies
from .sketches import Sketch, draw, section_of
from .vectors import gap, moved, unit


def directed_section(sketch: Sketch) -> NXOpen.Section:
    """The section starts and runs as the sketch does, so that a loft does not twist."""
    drawn = draw(sketch)
    section = section_of(sketch, drawn)
    loop = sketch.loops[0]
    start = values(loop[0].start)
    onward = values(loop[0].via[0] if loop[0].via else loop[1].start)
    way = unit(moved(onward, start, -1))
    section.SetStartAndDirection(drawn[0][0], NXOpen.Point3d(*start), NXOpen.Vector3d(*way))
    return section


def untwisted(sketch: Sketch, before: Sketch) -> Sketch:
    """Starts the outline at the piece that brings its corners nearest to those of `before`."""
    loop, other = sketch.loops[0], before.loops[0]
    turns = [loop[start:] + loop[:start] for start in range(len(loop))]
    alike = [t for t in turns if [len(p.via) for p in t] == [len(p.via) for p in other]]
    costs = [
        sum(gap(values(piece.start), values(other[i].start)) ** 2 for i, piece in enumerate(turn))
        for turn in alike
    ]
    return Sketch(sketch.name, alike[costs.index(min(costs))])


def through_curves(name: str, *sketches: Sketch, at: Numbers = (0, 0, 0)) -> Solid:
    """The skin runs straight from each sketch to the next."""
    placed = [sketch.placed(formulas(at)) for sketch in sketches]
    bodies = []
    for index in range(1, len(placed)):
        placed[index] = untwisted(placed[index], placed[index - 1])
        sections = [directed_section(sketch) for sketch in placed[index - 1 : index + 1]]
        builder = Journal.part.Features.CreateThroughCurvesBuilder(NXOpen.Features.Feature.Null)
        builder.BodyPreference = NXOpen.Features.ThroughCurvesBuilder.BodyPreferenceTypes.Solid
        builder.PreserveShape = True
        for section in sections:
            builder.SectionsList.Append(section)
        bodies += commit_bodies(name, builder)
    return Solid(united(name, bodies), [point for sketch in placed for point in sketch.points()])
