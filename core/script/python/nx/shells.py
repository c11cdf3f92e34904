# Hollows a solid.

import NXOpen
import NXOpen.Features

from .bodies import Solid, note_fixed_counts, outermost_faces
from .formulas import Number, formula
from .session import TOLERANCE, Journal, collector, commit


def shell(name: str, solid: Solid, thickness: Number, open_face: str = "") -> None:
    wall, faces = formula(thickness), outermost_faces(solid, open_face) if open_face else []
    note_fixed_counts(solid.bodies)
    removed = [[f for f in faces if f.GetBody().Tag == body.Tag] for body in solid.bodies]
    for index, body in enumerate(solid.bodies):
        builder = Journal.part.Features.CreateShellBuilder(NXOpen.Features.Feature.Null)
        builder.Tolerance = TOLERANCE
        builder.Body = body
        builder.DefaultThickness.RightHandSide = wall.text
        builder.DefaultThicknessFlip = True  # The wall grows inward.
        if removed[index]:
            rule = Journal.part.ScRuleFactory.CreateRuleFaceDumb(removed[index])
            builder.RemovedFacesCollector = collector([rule])
        commit(name, builder)
    for levels in solid.levels:
        distinct = {level.text: level for level in levels}.values()
        levels += [level + wall * side for level in distinct for side in (-1, 1)]
