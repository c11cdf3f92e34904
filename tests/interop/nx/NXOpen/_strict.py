"""What makes the stand-in strict. A subclass of Strict declares its API with annotations:

- a public method takes positional arguments of exactly the annotated types;
- an attribute annotated in the class body can be set, to that type;
- whatever is passed to Strict.__init__ can be read.
"""

import functools
import inspect
import math
import typing


class NXException(Exception):
    """A well-formed call that asks for something impossible."""


def require(condition, message):
    if not condition:
        raise NXException(message)


def check_type(value, wanted, where):
    if typing.get_origin(wanted) is list:
        check_type(value, list, where)
        for item in value:
            check_type(item, *typing.get_args(wanted), where)
    elif not isinstance(value, wanted):  # NX, too, refuses an int for a double.
        raise TypeError(f"{where} takes {wanted.__name__}, not {type(value).__name__}")
    elif wanted is float:
        require(math.isfinite(value), f"{where} is {value}")


def checked(method):
    signature = inspect.signature(method)

    @functools.wraps(method)
    def call(*args):
        for name, value in list(signature.bind(*args).arguments.items())[1:]:
            check_type(value, method.__annotations__[name], f"{method.__qualname__}: {name}")
        return method(*args)

    return call


class Strict:
    _destroyed = False

    def __init__(self, **readable):
        vars(self).update(readable)

    def __init_subclass__(cls):
        for name, member in list(vars(cls).items()):
            if inspect.isfunction(member) and not name.startswith("_"):
                setattr(cls, name, checked(member))

    def __getattribute__(self, name):
        if not name.startswith("_"):
            self._require_alive()
        return super().__getattribute__(name)

    def __setattr__(self, name, value):
        if not name.startswith("_"):
            self._require_alive()
            where = f"{type(self).__name__}.{name}"
            settable = typing.get_type_hints(type(self))
            if name not in settable:
                raise AttributeError(f"{where} cannot be set")
            check_type(value, settable[name], where)
        super().__setattr__(name, value)

    def _require_alive(self):
        require(not self._destroyed, f"this {type(self).__name__} has been destroyed")

    def _destroy(self):
        """Takes the sub-builders along. An NXObject belongs to the part, and lives on."""
        self._destroyed = True
        for name, member in vars(self).items():
            owned = isinstance(member, Strict) and not isinstance(member, NXObject)
            if owned and not name.startswith("_"):
                member._destroy()


class NullObject:
    """NX has a typed null for each class, and does not take None in its place."""


def typed_null():
    return type("Null", (NullObject,), {})()


class NXObject(Strict):
    Null = NullObject()
