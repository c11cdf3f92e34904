"""A random Intent built again with Manifold, which works on meshes and shares nothing with the
kernel. It has no fillets, chamfers, shells, lofts or strap sections.

A place is a 4 x 4 matrix that takes a shape from where it was built to where it goes.
"""

import math

import numpy as np
import shapely
import trimesh
from manifold3d import CrossSection, Manifold
from trimesh.transformations import reflection_matrix, rotation_matrix, translation_matrix

FAR = 1000
SAME_PLACE = np.eye(4)


class Unknown(Exception):
    """The Intent is beyond this model."""


def way(given):
    """Returns a direction, given as a word or as [x, y, z], as a unit vector."""
    if isinstance(given, str):
        return np.eye(3)["xyz".index(given[-1])] * (-1 if given[0] == "-" else 1)
    return np.array(given) / np.linalg.norm(given)


def frame(z, origin=(0, 0, 0)):
    x = way(np.cross(z, np.eye(3)[np.argmin(np.abs(z))]))
    return np.column_stack([x, np.cross(z, x), z, origin])


def plane_of(p):
    """Returns the u, v, third axis and origin of a sketch's or a mirror's plane."""
    plane = p["plane"]
    if isinstance(plane, str):
        u, v = map(way, plane)
        up = np.abs(np.cross(u, v))
        return u, v, up, up * p.get("offset", 0)
    up = way(plane["normal"])
    level = np.cross([0, 0, 1], up)
    u = np.array(plane.get("u", level if level.any() else [1, 0, 0]))
    u = way(u - up * (u @ up))
    return u, np.cross(up, u), up, plane.get("origin", 0) + up * p.get("offset", 0)


def placement(p):
    """Returns the place of a solid or of a move."""
    position = [p.get(name, 0) for name in "xyz"]
    place, turns = translation_matrix(position), p.get("rotate", [])
    for turn in turns if isinstance(turns, list) else [turns]:
        angle, about = math.radians(turn["angle_deg"]), turn.get("about", position)
        place = rotation_matrix(angle, way(turn["axis"]), about) @ place
    return place


def copies(kind, p):
    """Returns the place of each copy that a pattern or a mirror makes."""
    if kind == "mirror":
        *_, normal, origin = plane_of(p)
        return [reflection_matrix(origin, normal)]
    if "at" in p:
        return [translation_matrix(offset) for offset in p["at"]]
    axis, numbers = way(p["axis"]), range(1, p["count"])
    if "spacing" in p:
        return [translation_matrix(axis * i * p["spacing"]) for i in numbers]
    return [rotation_matrix(math.radians(i * p["step_deg"]), axis, p.get("about")) for i in numbers]


def placed(body, place):
    return body.transform(place[:3])


def as_trimesh(body):
    mesh = body.to_mesh64()
    return trimesh.Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts, process=False)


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


def figure(kind, p, segments):
    if kind == "polygon":
        return rounded(p["points"])
    if kind == "circle":
        shape = shapely.Point(0, 0).buffer(p["diameter"] / 2, segments // 4)
    elif kind == "rectangle":
        signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        shape = rounded(
            [(u * p["width"] / 2, v * p["height"] / 2, p["corner_radius"]) for u, v in signs]
        )
    elif kind == "slot":
        end = (p["length"] - p["width"]) / 2 * np.exp(1j * math.radians(p["angle_deg"]))
        line = shapely.LineString([(-end.real, -end.imag), (end.real, end.imag)])
        shape = line.buffer(p["width"] / 2, segments // 4)
    elif kind == "regular_polygon":
        corners = p["radius"] * np.exp(2j * np.pi * np.arange(p["sides"]) / p["sides"])
        shape = shapely.Polygon(np.column_stack([corners.real, corners.imag]))
    else:
        raise Unknown
    return shapely.transform(shape, lambda points: points + np.array([p["u"], p["v"]]))


class Model:
    """`bodies` has each body that is left at the end, by name. `features` has each feature, after
    its own modifiers, by id."""

    segments = 256

    def __init__(self, intent):
        self.sketches = {sketch["id"]: sketch for sketch in intent.get("sketches", [])}
        self.bodies, self.features = {}, {}
        if "steps" in intent:
            self.run_steps(intent["steps"])
        else:
            self.run_features(intent["features"], intent["modifiers"])

    def outline(self, sketch):
        return figure(sketch["kind"], sketch["params"], self.segments)

    def flat(self, sketch):
        """Returns the figure and the plane of a sketch, or of the sketch that has this id."""
        sketch = self.sketches[sketch] if isinstance(sketch, str) else sketch
        ring = shapely.orient_polygons(self.outline(sketch)).exterior.coords
        return CrossSection([np.array(ring)]), *plane_of(sketch["params"])

    def shape(self, kind, p):
        if kind == "box":
            return Manifold.cube([p["length"], p["width"], p["height"]], p["centered"])
        if kind == "cylinder":
            rod = Manifold.cylinder(
                p["height"], p["diameter"] / 2, -1, self.segments, p["centered"]
            )
            return rod.transform(frame(way(p["axis"])))
        if kind == "sphere":
            return Manifold.sphere(p["diameter"] / 2, self.segments)
        if kind == "loft":
            raise Unknown
        section, u, v, up, origin = self.flat(p["profile"])
        if kind == "extrude":
            along = way(p.get("direction", up))
            return section.extrude(p["distance"]).transform(np.column_stack([u, v, along, origin]))
        turned = section.revolve(self.segments, p["angle_deg"])  # It turns about v, from u.
        return turned.transform(np.column_stack([u, np.cross(way(p["axis"]), u), v, np.zeros(3)]))

    def solid(self, kind, p):
        return placed(self.shape(kind, p), placement(p))

    def combined(self, body, operation, tool):
        return {"add": body + tool, "cut": body - tool, "intersect": body ^ tool}[operation]

    def finished(self, body):
        """Returns the body after a fillet, a chamfer or a shell."""
        raise Unknown

    def entry(self, depths):
        # Where the axis grazes a face, a mesh cannot tell where it meets material.
        if not np.isfinite(depths).all() or np.ptp(depths) > 0.1:
            raise Unknown
        return np.mean(depths)

    def drill_point(self, body, p):
        """Returns where the hole's tool starts."""
        if body.is_empty():
            raise Unknown
        middle = np.reshape(body.bounding_box(), (2, 3)).mean(axis=0)
        point = np.array([p.get(name, middle[i]) for i, name in enumerate("xyz")], dtype=float)
        if "start" not in p:
            return point + FAR * way(p["face"])
        point["xyz".index(p["face"][-1])] = p["start"]
        return point

    def drill(self, stock, p, point, place):
        """Returns the tool of one copy of a hole, which finds its depth in the stock."""
        axes = frame(place[:3, :3] @ -way(p["face"]), place[:3] @ [*point, 1])
        entry = 0
        if {"depth", "counterbore_depth", "countersink_diameter"} & p.keys():
            upright = placed(stock, np.linalg.inv(np.vstack([axes, [0, 0, 0, 1]])))
            probes = (
                Manifold.cube([0.001, 0.001, 2 * FAR]).translate([x, y, 0])
                for x in (-0.01, 0.01)
                for y in (-0.01, 0.01)
            )
            entry = self.entry([(upright ^ probe).bounding_box()[2] for probe in probes])
        radius = p["diameter"] / 2
        side = [(radius, 0)]
        if wide := p.get("counterbore_diameter", 0) / 2:
            floor = entry + p["counterbore_depth"]
            side = [(wide, 0), (wide, floor), (radius, floor)]
        if wide := p.get("countersink_diameter", 0) / 2:
            side = [(wide, 0), (wide, entry), (radius, entry + wide - radius)]
        bottom = entry + p.get("depth", 2 * FAR)
        outline = [(0, 0), *side, (radius, bottom), (0, bottom)]
        return CrossSection([outline]).revolve(self.segments).transform(axes)

    def run_features(self, features, modifiers):
        whole = Manifold()
        for feature in features:
            body = self.solid(feature["kind"], feature["params"])
            body = self.features[feature["id"]] = self.modified(body, feature["id"], modifiers)
            whole = self.combined(whole, feature["params"]["op"], body)
        self.bodies["main"] = self.modified(whole, None, modifiers)

    def modified(self, body, target, modifiers):
        for modifier in (each for each in modifiers if each.get("target") == target):
            stock, p = body, modifier["params"]
            if modifier["kind"] == "pattern":
                for place in copies("pattern", p):
                    body = self.combined(body, "add", placed(stock, place))
            elif modifier["kind"] == "hole":
                patterns = [each for each in modifiers if each.get("target") == modifier["id"]]
                others = copies("pattern", patterns[0]["params"]) if patterns else []
                point = self.drill_point(stock, p)
                for place in [SAME_PLACE, *others]:
                    body = self.combined(body, "cut", self.drill(stock, p, point, place))
            else:
                body = self.finished(body)
        return body

    def run_steps(self, steps):
        # For each step that can be done again, these are its operation and its tool in any place.
        self.tools = {}
        # For each id, these are the steps that it stands for, and the numbered places of each.
        self.meanings = {}
        self.last_done = self.stock = None
        for number, step in enumerate(steps):
            kind, p, name = step["kind"], step["params"], step.get("body", "main")
            body = self.bodies.setdefault(name, Manifold())
            if kind in ("pattern", "mirror"):
                self.repeat(number, step, name)
            elif kind in ("box", "cylinder", "sphere", "extrude", "revolve", "loft", "hole"):
                self.tools[number] = self.tool_of(kind, p, body)
                self.meanings[step["id"]] = {number: {(): SAME_PLACE}}
                self.do(number, name, [SAME_PLACE])
            else:
                self.bodies[name] = self.changed(body, kind, p)
                self.last_done = None

    def changed(self, body, kind, p):
        if kind == "move":
            return placed(body, placement(p))
        if kind == "combine":
            tool = self.bodies[p["tool"]] if p["keep"] else self.bodies.pop(p["tool"])
            return self.combined(body, p["op"], tool)
        return self.finished(body)

    def tool_of(self, kind, p, body):
        if kind == "hole":
            point = self.drill_point(body, p)
            return "cut", lambda place: self.drill(self.stock, p, point, place)
        solid = self.solid(kind, p)
        return p["op"], lambda place: placed(solid, place)

    def do(self, source, name, places):
        # A hole and the copies that directly follow it find their depths in the same stock.
        if self.last_done != (source, name):
            self.last_done, self.stock = (source, name), self.bodies[name]
        operation, tool_at = self.tools[source]
        for place in places:
            self.bodies[name] = self.combined(self.bodies[name], operation, tool_at(place))

    def repeat(self, number, step, name):
        p, originals = step["params"], {}
        if "of" in p:
            for earlier in [p["of"]] if isinstance(p["of"], str) else p["of"]:
                for source, places in self.meanings[earlier].items():
                    originals[source] = originals.get(source, {}) | places
        else:
            whole = self.bodies[name]
            self.tools[number] = "add", lambda place: placed(whole, place)
            originals[number] = {(): SAME_PLACE}
        meaning = self.meanings[step["id"]] = {}
        for source, places in sorted(originals.items()):
            further = {
                (*key, number, i): copy @ place
                for i, copy in enumerate(copies(step["kind"], p))
                for key, place in places.items()
            }
            self.do(source, name, further.values())
            meaning[source] = places | further
