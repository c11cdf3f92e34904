# Text, from the outlines of its letters.

from collections.abc import Sequence

import build123d as bd

from ..section.pieces import Piece
from .curves import Spline, Stroke, outline_of, stroke_edge
from .regions import Region, combine_regions, region_in

# A contour has the u and v of each stroke's poles, but for the last, where the next stroke starts.
# A stroke of two poles is a line, and any other is a uniform quadratic B-spline.
LetterContour = Sequence[Sequence[float]]


def letter_strokes(contour: LetterContour, width: float, height: float) -> list[Stroke]:
    strokes: list[Stroke] = []
    for i, own in enumerate(contour):
        numbers = [*own, *contour[(i + 1) % len(contour)][:2]]
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        poles = [complex(u * width, v * height) for u, v in pairs]
        spans = len(poles) - 2
        knots = [0.0, 0.0, *range(spans + 1), spans, spans]
        strokes.append(Spline(poles, knots) if spans else Piece(poles[0], poles[1]))
    return strokes


def lettering(
    letters: Sequence[Sequence[LetterContour]], height: float, mirrored: bool = False
) -> Region:
    """The letters' capitals are 1 high, and each contour has the ink to its left."""
    inked = []
    for letter in letters:
        outlines: Region = []
        counters: Region = []
        for contour in letter:
            strokes = letter_strokes(contour, -height if mirrored else height, height)
            points = [stroke_edge(stroke) @ (i / 4) for stroke in strokes for i in range(4)]
            area = sum(points[i - 1].cross(point).Z for i, point in enumerate(points))
            (outlines if (area > 0) != mirrored else counters).extend(
                region_in(outline_of(strokes))
            )
        # A counter is a hole in the smallest outline round it, which other outlines may cross.
        holes: dict[bd.Face, list[bd.Wire]] = {face: [] for face in outlines}
        for counter in counters:
            around = [
                face
                for face in outlines
                if face.area > counter.area and face.is_inside(counter.vertices()[0])
            ]
            holes[min(around, key=lambda face: face.area)].append(counter.outer_wire())
        inked += [region_in([face.outer_wire(), *wires]) for face, wires in holes.items()]
    return combine_regions(inked)
