"""A random Intent built again with Manifold, which works on meshes and shares nothing with the
kernel. It has no fillets, chamfers, shells, lofts or strap sections."""

import math

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold

SEGMENTS = 256
FAR = 1000


class Unknown(Exception):
    """The Intent is beyond this model."""


def way(name):
    return np.eye(3)["xyz".index(name[-1])] * (-1 if name[0] == "-" else 1)


def frame(z, origin=(0, 0, 0)):
    x = np.cross(z, np.eye(3)[np.argmin(np.abs(z))])
    x /= np.linalg.norm(x)
    return np.column_stack([x, np.cross(z, x), z, origin])


def rounded(points):
    ring = []
    corners = [complex(u, v) for u, v, _ in points]
    for i, (at, (*_, radius)) in enumerate(zip(corners, points, strict=True)):
        inward, onward = at - corners[i - 1], corners[(i + 1) % len(corners)] - at
        turn = np.angle(onward / inward)
        inward /= abs(inward)
        start = at - inward * radius * abs(math.tan(turn / 2))
        centre = start + inward * 1j * math.copysign(radius, turn)
        ring += list(
            centre + (start - centre) * np.exp(1j * np.linspace(0, turn, 48 if radius else 1))
        )
    return shapely.Polygon([(point.real, point.imag) for point in ring])


def figure(kind, p):
    if kind == "polygon":
        return rounded(p["points"])
    if kind == "circle":
        shape = shapely.Point(0, 0).buffer(p["diameter"] / 2, SEGMENTS // 4)
    elif kind == "rectangle":
        signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        shape = rounded(
            [(u * p["width"] / 2, v * p["height"] / 2, p["corner_radius"]) for u, v in signs]
        )
    elif kind == "slot":
        end = (p["length"] - p["width"]) / 2 * np.exp(1j * math.radians(p["angle_deg"]))
        line = shapely.LineString([(-end.real, -end.imag), (end.real, end.imag)])
        shape = line.buffer(p["width"] / 2, SEGMENTS // 4)
    elif kind == "regular_polygon":
        corners = p["radius"] * np.exp(2j * np.pi * np.arange(p["sides"]) / p["sides"])
        shape = shapely.Polygon(np.column_stack([corners.real, corners.imag]))
    else:
        raise Unknown
    return shapely.transform(shape, lambda points: points + np.array([p["u"], p["v"]]))


def solid(kind, p, sketches):
    if kind == "box":
        return Manifold.cube([p["length"], p["width"], p["height"]], p["centered"])
    if kind == "cylinder":
        upright = Manifold.cylinder(p["height"], p["diameter"] / 2, -1, SEGMENTS, p["centered"])
        return upright.transform(frame(way(p["axis"])))
    if kind == "sphere":
        return Manifold.sphere(p["diameter"] / 2, SEGMENTS)
    if kind == "loft":
        raise Unknown
    sketch = sketches[p["profile"]]
    ring = np.array(
        shapely.orient_polygons(figure(sketch["kind"], sketch["params"])).exterior.coords
    )
    u, v = map(way, sketch["params"]["plane"])
    if kind == "extrude":
        origin = np.abs(np.cross(u, v)) * sketch["params"]["offset"]
        flat = CrossSection([ring]).extrude(p["distance"])
        return flat.transform(np.column_stack([u, v, way(p["direction"]), origin]))
    turned = CrossSection([ring]).revolve(SEGMENTS, p["angle_deg"])  # About v, from u.
    return turned.transform(np.column_stack([u, np.cross(way(p["axis"]), u), v, np.zeros(3)]))


def moves(p):
    """Each a 3 x 4 matrix, the original's first."""
    axis = way(p["axis"])
    for i in range(p["count"]):
        turn = math.radians(i * p.get("step_deg", 0))
        skew = np.cross(np.eye(3), axis)
        rotation = np.eye(3) + math.sin(turn) * skew + (1 - math.cos(turn)) * skew @ skew
        yield np.column_stack([rotation, axis * i * p.get("spacing", 0)])


def drill(body, p, places):
    if body.is_empty():
        raise Unknown
    middle = np.reshape(body.bounding_box(), (2, 3)).mean(axis=0)
    face = way(p["face"])
    point = np.array([p.get(name, middle[i]) for i, name in enumerate("xyz")], dtype=float)
    point["xyz".index(p["face"][-1])] = p.get("start", FAR * face.sum())
    tools = []
    for place in places:
        axes = frame(place[:, :3] @ -face, place @ [*point, 1])
        back = np.linalg.inv(np.vstack([axes, [0, 0, 0, 1]]))[:3]
        entry = 0
        if {"depth", "counterbore_depth", "countersink_diameter"} & p.keys():
            # Where the axis grazes a face, a mesh cannot tell where it meets material.
            probes = (
                Manifold.cube([0.001, 0.001, 2 * FAR]).translate([x, y, 0])
                for x in (-0.01, 0.01)
                for y in (-0.01, 0.01)
            )
            entries = [(body.transform(back) ^ probe).bounding_box()[2] for probe in probes]
            if not np.isfinite(entries).all() or np.ptp(entries) > 0.1:
                raise Unknown
            entry = np.mean(entries)
        radius = p["diameter"] / 2
        side = [(radius, 0)]
        if wide := p.get("counterbore_diameter", 0) / 2:
            floor = entry + p["counterbore_depth"]
            side = [(wide, 0), (wide, floor), (radius, floor)]
        if wide := p.get("countersink_diameter", 0) / 2:
            side = [(wide, 0), (wide, entry), (radius, entry + wide - radius)]
        bottom = entry + p.get("depth", 2 * FAR)
        outline = [(0, 0), *side, (radius, bottom), (0, bottom)]
        tools.append(CrossSection([outline]).revolve(SEGMENTS).transform(axes))
    return body - sum(tools, Manifold())


def modified(body, target, modifiers):
    for modifier in (each for each in modifiers if each.get("target") == target):
        if modifier["kind"] == "pattern":
            body = sum((body.transform(move) for move in moves(modifier["params"])), Manifold())
        elif modifier["kind"] == "hole":
            patterns = [
                each["params"] for each in modifiers if each.get("target") == modifier["id"]
            ]
            body = drill(
                body, modifier["params"], moves(patterns[0]) if patterns else [np.eye(3, 4)]
            )
        else:
            raise Unknown
    return body


def build(intent):
    sketches = {sketch["id"]: sketch for sketch in intent["sketches"]}
    whole = Manifold()
    for feature in intent["features"]:
        p = feature["params"]
        body = solid(feature["kind"], p, sketches).translate([p["x"], p["y"], p["z"]])
        body = modified(body, feature["id"], intent["modifiers"])
        whole = {"add": whole + body, "cut": whole - body, "intersect": whole ^ body}[p["op"]]
    return modified(whole, None, intent["modifiers"])
