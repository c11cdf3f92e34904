"""A strict stand-in for Siemens' NXOpen package. It records a journal's work, and when asked about
bodies builds them with build123d.

It knows only calls that were checked against:
- the NX Open C++ headers of NX 2412 and Designcenter 2606 (GitHub, ugopen/nxopen_lib), and the
  user functions' C headers;
- journals recorded by NX 12.0.2 (mdecourse/cad2020) and NX 1872 (mdecycu/nxopen);
- the notes on NX 2506 in ahmet6141/nxopen-python-cookbook;
- other public journals, for how Python spells the user functions, associative curves and patterns;
- Siemens' support article PL8002690, on units in formulas.

It refuses some things that NX allows, such as an open chain, and does not notice loops that cross.
It has never been compared with a running NX, whose kernel is not the one that it uses.
"""

# As in NX, NXOpen.Features, NXOpen.GeometricUtilities and NXOpen.UF exist only once the journal
# imports them. So nothing in the package may, and their classes live in private modules.
from ._geometry import (
    Axis,
    Curve,
    Direction,
    Point,
    Point3d,
    Scalar,
    Section,
    SmartObject,
    Vector3d,
)
from ._model import Body, Edge, Face
from ._selection import ScCollector
from ._session import BasePart, Part, Session
from ._strict import NXException, NXObject

__all__ = [
    "Axis",
    "BasePart",
    "Body",
    "Curve",
    "Direction",
    "Edge",
    "Face",
    "NXException",
    "NXObject",
    "Part",
    "Point",
    "Point3d",
    "ScCollector",
    "Scalar",
    "Section",
    "Session",
    "SmartObject",
    "Vector3d",
]
