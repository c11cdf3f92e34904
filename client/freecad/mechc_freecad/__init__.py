"""Parts and members by mechc, as FreeCAD objects whose properties are their parameters.

A saved document names the classes in `part` and `member`, so those must keep their names.
"""

from .command import MechcError
from .member import insert_member
from .part import insert_part

__all__ = ["MechcError", "insert_member", "insert_part"]
