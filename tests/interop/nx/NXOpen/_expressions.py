"""Named formulas, and their units."""

import ast
import math
import operator
import re

from ._strict import NXException, NXObject, Strict, require

NAME = r"[A-Za-z][A-Za-z0-9_]*"
NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
# Python parses the formula, so first keep out what only Python would read: 1_000, 0x10, # ...
TOKENS = re.compile(rf"(?>{NAME}|{NUMBER}(?!\w)|[-+*/() ])+")
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
FUNCTIONS = {
    "sqrt": math.sqrt,
    "sin": lambda degrees: math.sin(math.radians(degrees)),
    "cos": lambda degrees: math.cos(math.radians(degrees)),
    "tan": lambda degrees: math.tan(math.radians(degrees)),
}


def evaluate(formula, value_of, functions):
    def walk(node):
        match node:
            case ast.Constant(value) if type(value) in (int, float):
                return float(value)
            case ast.Name(name):
                return value_of(name)
            case ast.UnaryOp(op, operand) if type(op) in OPERATORS:
                return OPERATORS[type(op)](walk(operand))
            case ast.BinOp(left, op, right) if type(op) in OPERATORS:
                return OPERATORS[type(op)](walk(left), walk(right))
            case ast.Call(ast.Name(name), [argument]) if name in functions:
                return functions[name](walk(argument))
        raise SyntaxError("not plain arithmetic")

    require(TOKENS.fullmatch(formula), f"cannot read the formula {formula!r}")
    try:
        value = walk(ast.parse(formula.strip(), mode="eval").body)
    except (SyntaxError, ValueError, ZeroDivisionError) as error:
        raise NXException(f"cannot evaluate {formula!r}: {error.args[0]}") from None
    require(math.isfinite(value), f"{formula!r} overflows")
    return value


class Unit(NXObject):
    def __init__(self, name):
        self._name = name


class UnitCollection(Strict):
    def FindObject(self, name: str):
        require(name in ("MilliMeter", "Degrees"), f"no unit is called {name!r}")
        return Unit(name)


class Expression(NXObject):
    RightHandSide: str

    def __init__(self, collection, name=None, unit=None):
        self._collection, self._name, self._unit = collection, name, unit
        self._formula = None
        self._comment = ""

    @property
    def RightHandSide(self):
        return self._formula

    @RightHandSide.setter
    def RightHandSide(self, formula):
        self._evaluate(formula, ())
        self._formula = formula

    @property
    def Value(self):
        require(self._unit is None, "NX gives a length or an angle in a unit of its own choice")
        return self._value()

    def EditComment(self, comment: str):
        self._comment = comment

    def _value(self, users=()):
        # NX would fall back on a default, which no journal means.
        require(self._formula, "a builder's expression was never set")
        require(self not in users, f"{self._name} depends on itself")
        return self._evaluate(self._formula, users)

    def _evaluate(self, formula, users):
        def value_of(name):
            other = self._collection._find(name)
            require(other._unit in (None, self._unit), f"{name} has the wrong unit for {formula!r}")
            return other._value((*users, self))

        # NX gives a bare number the expression's own unit, even within a function.
        return evaluate(formula, value_of, {} if self._unit else FUNCTIONS)

    def _describe(self):
        return {"value": self._value(), "unit": self._unit, "comment": self._comment}


class ExpressionCollection(Strict):
    def __init__(self):
        self._named = {}  # By lower-case name: NX ignores case.

    def Create(self, equation: str):
        return self._add(equation, None)

    def CreateWithUnits(self, equation: str, unit: Unit):
        return self._add(equation, unit._name)

    def CreateSystemExpressionWithUnits(self, formula: str, unit: Unit):
        expression = Expression(self, unit=unit._name)
        expression.RightHandSide = formula
        return expression

    def _length(self):
        return Expression(self, unit="MilliMeter")

    def _angle(self):
        return Expression(self, unit="Degrees")

    def _add(self, equation, unit):
        parts = re.fullmatch(rf" *({NAME}) *= *(.*)", equation)
        require(parts, f"{equation!r} is not of the form name=formula")
        name, formula = parts.groups()
        require(name.lower() not in self._named, f"the expression {name} already exists")
        expression = Expression(self, name, unit)
        expression.RightHandSide = formula
        self._named[name.lower()] = expression
        return expression

    def _find(self, name):
        require(name.lower() in self._named, f"no expression is called {name}")
        return self._named[name.lower()]

    def _describe(self):
        return {each._name: each._describe() for each in self._named.values()}
