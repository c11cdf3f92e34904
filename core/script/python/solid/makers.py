# Remembers which faces a step made. A record lists them as they were just after that step. A later
# face is that step's if it lies on one of them, so a merged face counts for each of its makers.

import build123d as bd
from OCP.BRepBuilderAPI import BRepBuilderAPI_Transform

from .body import Body
from .overlaps import faces_on
from .patterns import Places

Record = list[bd.Face]


def faces_from(body: Body, *tools: Body) -> Record:
    """Returns the faces that the tools of a boolean have left on the body."""
    return faces_on(body.faces(), [face for tool in tools for face in tool.faces()])


def new_faces(body: Body, before: Body) -> Record:
    old = set(faces_from(body, before))
    return [face for face in body.faces() if face not in old]


def made_by(body: Body, *records: Record) -> set[bd.Face]:
    return set(faces_on(body.faces(), [face for record in records for face in record]))


def follow_faces(record: Record, before: Body, after: Body) -> Record:
    """Returns the record after a move or a draft, which keeps the order of a body's faces."""
    own = made_by(before, record)
    return [new for old, new in zip(before.faces(), after.faces(), strict=True) if old in own]


def copied_faces(record: Record, places: Places) -> Record:
    return [
        bd.Face(BRepBuilderAPI_Transform(face.wrapped, place).Shape())
        for place in places
        for face in record
    ]
