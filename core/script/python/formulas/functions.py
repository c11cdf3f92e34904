# The functions that formulas call. Angles are in degrees. Each name starts with an underscore, so
# that no parameter can hide it.

import builtins as _builtins
import math as _math


def _sqrt(x: float) -> float:
    return _math.sqrt(0 if -1e-9 <= x < 0 else x)


def _sin(degrees: float) -> float:
    sine = _math.sin(_math.radians(degrees % 360))
    return sine if degrees % 90 else _builtins.round(sine)


def _cos(degrees: float) -> float:
    cosine = _math.cos(_math.radians(degrees % 360))
    return cosine if degrees % 90 else _builtins.round(cosine)


def _tan(degrees: float) -> float:
    return _math.tan(_math.radians(degrees % 180))


def _asin(x: float) -> float:
    return _math.degrees(_math.asin(_math.trunc(x) if 1 < _math.fabs(x) <= 1 + 1e-9 else x))


def _acos(x: float) -> float:
    return _math.degrees(_math.acos(_math.trunc(x) if 1 < _math.fabs(x) <= 1 + 1e-9 else x))


def _atan(x: float) -> float:
    return _math.degrees(_math.atan(x))


def _atan2(y: float, x: float) -> float:
    return _math.degrees(_math.atan2(y + 0.0, x))


def _hypot(*sides: float) -> float:
    return _math.sqrt(_math.fsum(side * side for side in sides))


def _min(*values: float) -> float:
    return _builtins.min(values)


def _max(*values: float) -> float:
    return _builtins.max(values)


def _abs(x: float) -> float:
    return _math.fabs(x)


def _floor(x: float) -> float:
    return _math.floor(x + 1e-9)


def _ceil(x: float) -> float:
    return _math.ceil(x - 1e-9)


def _round(x: float) -> float:
    """A half goes away from zero."""
    return _math.trunc(x + _math.copysign(0.5 + 1e-9, x))
