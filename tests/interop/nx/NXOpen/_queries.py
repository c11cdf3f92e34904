"""The user functions, which measure objects by their tags."""

from ._model import Body, Edge, Face, kernel
from ._strict import Strict, require

IDENTITY = [float(row == column) for row in range(4) for column in range(4)]


def triple(numbers):
    require(len(numbers) == 3, f"{numbers} is not three numbers")
    return tuple(numbers)


class Queries(Strict):
    def __init__(self, model):
        self._model = model

    def _shape(self, tag, kind):
        return self._model.find(tag, kind)._shape()


class ModlGeneral(Queries):
    def AskBoundingBoxExact(self, body: int, coordinate_system: int):
        require(coordinate_system == 0, "the stand-in knows only the work coordinate system")
        box = self._shape(body, Body).bounding_box()
        return list(box.min), [IDENTITY[row : row + 3] for row in (0, 4, 8)], list(box.size)

    def AskCurveProps(self, edge: int, share: float):
        """All but the point is left out."""
        return list(self._shape(edge, Edge) @ share), None, None, None, None, None


class RayHitPointInfo(Strict):
    pass


class Modeling(Queries):
    def AskFaceParm(self, face: int, point: list[float]):
        """The point stands in for its parameters on the face."""
        self._shape(face, Face)
        return list(triple(point)), list(point)

    def AskFaceProps(self, face: int, parameters: list[float]):
        """The derivatives and the radii are left out."""
        normal = self._shape(face, Face).normal_at(triple(parameters))
        return list(parameters), None, None, None, None, list(normal), None

    def AskPointContainment(self, point: list[float], body: int):
        where = kernel().containment(self._shape(body, Body), triple(point))
        return {"inside": 1, "outside": 2, "on": 3}[where]

    def AskMinimumDist(
        self,
        first: int,
        second: int,
        has_first_guess: int,
        first_guess: list[float],
        has_second_guess: int,
        second_guess: list[float],
    ):
        require((first, has_first_guess) == (0, 1), "the stand-in measures only from a point")
        distance, on_edge, point = self._shape(second, Edge).distance_to_with_closest_points(
            triple(first_guess)
        )
        return distance, list(point), list(on_edge)

    def CheckInterference(self, target: int, count: int, tools: list[int]):
        require(0 < count == len(tools), "the count of tools is wrong")
        one = self._shape(target, Body)
        return [
            1
            if kernel().overlap(one, other)
            else 3
            if len(kernel().unite(one, [other])) == 1
            else 2
            for other in (self._shape(tool, Body) for tool in tools)
        ]

    def TraceARay(
        self,
        count: int,
        bodies: list[int],
        origin: list[float],
        direction: list[float],
        transform: list[float],
        most: int,
    ):
        require(count == len(bodies) and transform == IDENTITY, "the count or transform is wrong")
        hits = sorted(
            (distance, face.Tag, point)
            for body in bodies
            for face in self._model.find(body, Body).GetFaces()
            for distance, point in kernel().ray_hits(face._made, triple(origin), triple(direction))
        )[: most or None]
        return len(hits), [RayHitPointInfo(HitFace=tag, HitPoint=point) for _, tag, point in hits]


class UFSession(Strict):
    _current = None

    @staticmethod
    def GetUFSession():
        return UFSession._current

    @staticmethod
    def _start(model):
        UFSession._current = UFSession(Modeling=Modeling(model), ModlGeneral=ModlGeneral(model))
