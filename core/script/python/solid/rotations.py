# Rotates a body.

import build123d as bd

from .body import Body, Direction, Point, heading


def rotate(body: Body, axis: Direction, angle_deg: float, about: Point = (0, 0, 0)) -> Body:
    return body.rotate(bd.Axis(about, heading(axis)), angle_deg)
