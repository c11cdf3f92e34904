# An ellipse as the outline of a sketch.

import build123d as bd


def ellipse(width: float, height: float) -> list[bd.Wire]:
    if abs(width - height) < 1e-6:
        return [bd.Wire.make_circle(width / 2)]
    return [bd.Wire([bd.Edge.make_ellipse(width / 2, height / 2)])]
