# Arithmetic that writes NX's formulas, and the expressions and points that those drive.

import math
import operator
from typing import Tuple, Union  # noqa: UP035

import NXOpen

from .session import UPDATE, Journal, direction, note_fixed, one_line


class Formula:
    """The text of an NX formula, and its value. Arithmetic on one gives another.

    `nudged` is its value if each parameter were a little different, which tells formulas that are
    always equal from those that happen to be.
    """

    SUM, PRODUCT, ATOM = range(3)

    def __init__(self, text: str, value: float, nudged: float, rank: int) -> None:
        self.text, self.value, self.nudged, self.rank = text, value, nudged, rank
        self.is_constant = not any(letter.isalpha() for letter in text)

    def __add__(self, other: "Number") -> "Formula":
        return arithmetic(self, "+", formula(other))

    def __radd__(self, other: float) -> "Formula":
        return formula(other) + self

    def __sub__(self, other: "Number") -> "Formula":
        return arithmetic(self, "-", formula(other))

    def __rsub__(self, other: float) -> "Formula":
        return formula(other) - self

    def __mul__(self, other: "Number") -> "Formula":
        return arithmetic(self, "*", formula(other))

    def __rmul__(self, other: float) -> "Formula":
        return self * other

    def __truediv__(self, other: "Number") -> "Formula":
        return arithmetic(self, "/", formula(other))

    def __rtruediv__(self, other: float) -> "Formula":
        return formula(other) / self

    def __pos__(self) -> "Formula":
        return self

    def __neg__(self) -> "Formula":
        if self.is_constant:
            return formula(-self.value)
        return Formula("-" + self.bracketed(self.PRODUCT), -self.value, -self.nudged, self.SUM)

    def bracketed(self, rank: int) -> str:
        return self.text if self.rank >= rank else "(" + self.text + ")"


Number = Union[Formula, float]  # noqa: UP007
Numbers = Tuple[Number, ...]  # noqa: UP006


def formula(number: Number) -> Formula:
    if isinstance(number, Formula):
        return number
    value = round(number, 12) + 0.0
    text = format(value, ".12f").rstrip("0").rstrip(".")
    return Formula(text, value, value, Formula.SUM if value < 0 else Formula.ATOM)


def arithmetic(left: Formula, sign: str, right: Formula) -> Formula:
    apply = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}[sign]
    rank = Formula.SUM if sign in "+-" else Formula.PRODUCT
    value = apply(left.value, right.value)
    if (left.is_constant and right.is_constant) or (sign == "*" and "0" in (left.text, right.text)):
        return formula(value)
    if right.text == ("0" if rank == Formula.SUM else "1"):
        return left
    if rank == Formula.SUM and left.text == "0":
        return right if sign == "+" else -right
    if rank == Formula.PRODUCT and right.text == "-1":
        return -left
    text = " ".join([left.bracketed(rank), sign, right.bracketed(rank + 1)])
    return Formula(text, value, apply(left.nudged, right.nudged), rank)


def parameter(name: str, number: Number, comment: str = "") -> Formula:
    """Makes an expression. It has no unit, since NX would refuse a length plus a count."""
    given = formula(number)
    expression = Journal.part.Expressions.Create(name + "=" + given.text)
    if comment:
        expression.EditComment(one_line(comment))
    Journal.parameter_count += 1
    nudge = 0.1 + 0.1 * math.sin(Journal.parameter_count**2) ** 2 if given.is_constant else 0.0
    return Formula(name, given.value, given.nudged + nudge, Formula.ATOM)


def named_result(stem: str, given: Formula) -> Formula:
    """Names a result that several formulas use."""
    if given.is_constant:
        return given
    Journal.result_count += 1
    name = stem + "_" + str(Journal.result_count)
    expression = Journal.part.Expressions.Create(name + "=" + given.text)
    if not math.isclose(expression.Value, given.value, rel_tol=1e-6, abs_tol=1e-6):
        raise RuntimeError("NX gives " + given.text + " another value than this journal does")
    return Formula(name, given.value, given.nudged, Formula.ATOM)


def function(name: str, argument: Formula) -> Formula:
    """Applies sqrt, or sin, cos or tan of degrees. The result gets an expression of its own, since
    inside a length NX would read the argument as millimetres."""
    value, nudged = (
        math.sqrt(abs(x)) if name == "sqrt" else getattr(math, name)(math.radians(x))
        for x in (argument.value, argument.nudged)
    )
    if argument.is_constant:
        return formula(value)
    return named_result(
        name, Formula(name + "(" + argument.text + ")", value, nudged, Formula.ATOM)
    )


def fixed(name: str, what: str, number: Number) -> Formula:
    """Returns the present value as a constant, and notes that it will not follow an expression."""
    if not formula(number).is_constant:
        note_fixed(name, what)
    return formula(formula(number).value)


def formulas(numbers: Numbers) -> "list[Formula]":
    return [formula(number) for number in numbers]


def values(point: "list[Formula]") -> "list[float]":
    return [coordinate.value for coordinate in point]


def nudged_values(point: "list[Formula]") -> "list[float]":
    return [coordinate.nudged for coordinate in point]


def shifted(point: "list[Formula]", vector: "list[float]", times: Formula) -> "list[Formula]":
    return [point[axis] + times * vector[axis] for axis in range(3)]


def driven_point(point: "list[Formula]") -> NXOpen.Point:
    part, length = Journal.part, NXOpen.Scalar.DimensionalityType.Length
    mm = part.UnitCollection.FindObject("MilliMeter")
    expressions = [part.Expressions.CreateSystemExpressionWithUnits(c.text, mm) for c in point]
    x, y, z = (part.Scalars.CreateScalarExpression(each, length, UPDATE) for each in expressions)
    return part.Points.CreatePoint(x, y, z, UPDATE)


def driven_axis(point: "list[Formula]", vector: "list[float]") -> NXOpen.Axis:
    return Journal.part.Axes.CreateAxis(driven_point(point), direction(vector), UPDATE)
