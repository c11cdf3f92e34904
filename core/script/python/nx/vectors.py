# Plain vectors, as lists of three numbers.

import math


def axis_of(heading: str) -> int:
    return "xyz".index(heading[-1])


def unit_vector(heading: str) -> "list[float]":
    """Returns the unit vector for a name such as "-z"."""
    sign = -1.0 if heading[0] == "-" else 1.0
    return [sign if axis == axis_of(heading) else 0.0 for axis in range(3)]


def moved(point: "list[float]", vector: "list[float]", times: float) -> "list[float]":
    return [point[axis] + vector[axis] * times for axis in range(3)]


def dot(a: "list[float]", b: "list[float]") -> float:
    return sum(a[axis] * b[axis] for axis in range(3))


def cross(a: "list[float]", b: "list[float]") -> "list[float]":
    return [a[axis - 2] * b[axis - 1] - a[axis - 1] * b[axis - 2] for axis in range(3)]


def norm(vector: "list[float]") -> float:
    return math.sqrt(dot(vector, vector))


def unit(vector: "list[float]") -> "list[float]":
    return [part / norm(vector) for part in vector]


def gap(a: "list[float]", b: "list[float]") -> float:
    return norm(moved(a, b, -1))


def turned(vector: "list[float]", axis: "list[float]", degrees: float) -> "list[float]":
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    swung = moved([part * cos for part in vector], cross(axis, vector), sin)
    return moved(swung, axis, dot(axis, vector) * (1 - cos))
