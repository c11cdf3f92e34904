# A part of several bodies, which keep their names in its STEP file.

import copy

import build123d as bd

from .body import Body
from .step_file import printable


def assembly(bodies: dict[str, Body]) -> Body:
    components = []
    for name, body in bodies.items():
        # Bodies that shared their geometry would be one product in the file, with one name.
        solids = [copy.deepcopy(solid) for solid in body.solids()]
        components.append(solids[0] if len(solids) == 1 else bd.Compound(solids))
        components[-1].label = printable(name)
    return bd.Compound(children=components)
