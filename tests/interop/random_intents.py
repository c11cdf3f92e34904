"""Seeded Intents of every kind. Their numbers are coarse, and some solids are put flush with
others, so faces often touch or coincide.

Each entry is tried on a rough model, and is drawn again if it misses. So most of the Intents build.
"""

import math
import random

import numpy as np
import shapely
from harness import ALL_PROFILES
from intents import entry, intent, steps
from manifold3d import Manifold
from mesh_model import Model, Unknown, as_trimesh, way

DIRECTIONS = ["+x", "-x", "+y", "-y", "+z", "-z"]
NORMALS = {"xy": "z", "xz": "y", "yz": "x"}
SLANTS = [[1, 1, 0], [0, 1, 1], [1, 0, -1], [1, 1, 1], [3, 0, 4], [-1, 2, 2], [0, -4, -3]]
REPEATS = {"pattern", "mirror"}
FINISHES = ("fillet", "chamfer", "shell")
BOLD_SHARE = 0.08  # This share of the Intents is drawn with no care for what the kernel can do.
LEAST_CHANGE_MM3 = 2


class Miss(Exception):
    """An entry does nothing, or leaves nothing."""


class RoughModel(Model):
    """Tells roughly where the material is, for any Intent. It raises Miss."""

    segments = 64

    def outline(self, sketch):
        if sketch["kind"] != "section":
            return super().outline(sketch)
        return shapely.Point(sketch["params"]["u"], sketch["params"]["v"]).buffer(8)

    def shape(self, kind, p):
        if kind != "loft":
            return super().shape(kind, p)
        slices = [
            section.extrude(0.01).transform(np.column_stack(axes))
            for section, *axes in map(self.flat, p["sections"])
        ]
        return Manifold.batch_hull(slices)

    def combined(self, body, operation, tool):
        result = super().combined(body, operation, tool)
        if min(result.volume(), abs(result.volume() - body.volume())) < LEAST_CHANGE_MM3:
            raise Miss
        return result

    def finished(self, body):
        return body

    def entry(self, depths):
        if not np.isfinite(depths).all():
            raise Miss
        return min(depths)


def flats(body):
    """Returns the direction and the level of each flat face that looks along a world axis."""
    mesh = as_trimesh(body)
    return sorted(
        {
            (word, round(float(level), 6))
            for word in DIRECTIONS
            for level in mesh.triangles_center[
                (mesh.face_normals @ way(word) > 1 - 1e-9) & (mesh.area_faces > 0.1),
                "xyz".index(word[1]),
            ]
        }
    )


def has_coincident_faces(part):
    """Returns whether some boolean meets two flat faces in one plane, normal to a world axis."""
    shared = []

    class Watcher(RoughModel):
        def combined(self, body, operation, tool):
            if not body.is_empty():
                first, second = ({(word[1], at) for word, at in flats(b)} for b in (body, tool))
                shared.extend(first & second)
            return Model.combined(self, body, operation, tool)

    Watcher(part)
    return bool(shared)


def sharp_edges(body):
    """Returns the middles of a body's sharp edges, and the words that should select some."""
    mesh = as_trimesh(body)
    has_area = (mesh.area_faces[mesh.face_adjacency] > 1e-6).all(axis=1)
    is_sharp = has_area & (mesh.face_adjacency_angles > 0.5)
    ends = mesh.vertices[mesh.face_adjacency_edges[is_sharp]]
    spans = np.abs(ends[:, 1] - ends[:, 0])
    lengths, is_convex = np.linalg.norm(spans, axis=1), mesh.face_adjacency_convex[is_sharp]
    is_long = lengths > 5
    fits = {"convex": is_convex, "concave": ~is_convex, "straight": is_long, "circular": ~is_long}
    for i, axis in enumerate("xyz"):
        fits[f"parallel_{axis}"] = is_long & (spans[:, i] > lengths - 1e-9)
    words = [word for word, edges in fits.items() if edges.any()]
    return ends.mean(axis=1).round(1).tolist(), words


class Maker(random.Random):
    """Draws features and modifiers."""

    def __init__(self, seed):
        super().__init__(seed)
        self.name = f"seed {seed}"
        self.entries = []
        self.grain = self.choice([5, 2, 1, 0.01])
        self.is_bold = self.chance(BOLD_SHARE)
        self.model = RoughModel(self.intent())

    def intent(self):
        return intent(*self.entries, name=self.name)

    def draw(self, add_entries, *arguments):
        """Calls `add_entries` until what it adds does not miss. It gives up after a few tries."""
        count = len(self.entries)
        for _ in range(8):
            try:
                add_entries(*arguments)
                self.model = RoughModel(self.intent())
                return
            except (Miss, Unknown):
                del self.entries[count:]

    def add(self, kind, target=None, **params):
        self.entries.append(entry(kind, f"e{len(self.entries)}", target, **params))
        return self.entries[-1]["id"]

    def add_sketch(self, kind, **params):
        return self.add(kind, **params)

    def size(self, least=8, most=40):
        return round(max(1, round(self.uniform(least, most) / self.grain)) * self.grain, 2)

    def on_grain(self, value):
        return round(round(value / self.grain) * self.grain, 2)

    def place(self, reach=10):
        return self.choice([0, self.on_grain(self.uniform(-reach, reach))])

    def point_in(self, body):
        """Returns a point within the body's bounding box."""
        low, high = np.reshape(body.bounding_box(), (2, 3)).tolist()
        return [self.on_grain(self.uniform(*ends)) for ends in zip(low, high, strict=True)]

    def chance(self, share):
        return self.random() < share

    def direction(self):
        return self.choice(DIRECTIONS)

    def plane(self):
        return self.choice(list(NORMALS))

    def sketch(self, u, v, loops=("all", "outer", "outer"), **where):
        kind = self.choice(
            ["rectangle", "circle", "slot", "regular_polygon", "polygon"] * 2 + ["section"]
        )
        if kind == "polygon":
            count = self.randint(3, 7)
            turns = [math.tau * (i + self.uniform(0, 0.4)) / count for i in range(count)]
            spokes = [(self.size(8, 16), turn, self.choice([0, 0, 1.5])) for turn in turns]
            points = [
                [u + round(far * math.cos(turn)), v + round(far * math.sin(turn)), radius]
                for far, turn, radius in spokes
            ]
            return self.add_sketch(kind, points=points[:: self.choice([1, -1])], **where)
        figure = {
            "rectangle": {
                "width": self.size(),
                "height": self.size(),
                "corner_radius": self.choice([0, 2, 4]),
            },
            "circle": {"diameter": self.size()},
            "slot": {
                "length": self.size(15),
                "width": self.size(5, 15),
                "angle_deg": self.choice([0, 30, 90]),
            },
            "regular_polygon": {"sides": self.randint(3, 8), "radius": self.size(8, 20)},
            "section": {
                "profile": self.choice(ALL_PROFILES),
                "loops": self.choice(loops),
                "grow": self.choice([0, 0.2, 2]),
            },
        }[kind]
        return self.add_sketch(kind, u=u, v=v, **figure, **where)

    def extrude(self):
        plane = self.plane()
        profile = self.sketch(self.place(), self.place(), plane=plane, offset=self.place(5))
        params = {"profile": profile, "distance": self.size()}
        if isinstance(plane, str):
            params["direction"] = self.choice("+-") + NORMALS[plane]
        return params

    def revolve(self):
        plane, axis = self.plane_and_its_v()
        profile = self.sketch(self.size(21, 25), self.place(), plane=plane)
        return {"profile": profile, "axis": axis, "angle_deg": self.choice([360, 360, 90, 200])}

    def plane_and_its_v(self):
        plane = self.choice(list(NORMALS))
        return plane, self.choice("+-") + plane[1]

    def shape(self, kind):
        centered = self.chance(0.7)
        if kind == "box":
            sizes = {name: self.size() for name in ("length", "width", "height")}
            return sizes | {"centered": centered}
        if kind == "cylinder":
            sizes = {"diameter": self.size(), "height": self.size()}
            return sizes | {"axis": self.direction(), "centered": centered}
        if kind == "sphere":
            return {"diameter": self.size()}
        if kind == "extrude":
            return self.extrude()
        if kind == "revolve":
            return self.revolve()
        plane, offsets = self.plane(), [-10, 5, 20][: self.choice([2, 2, 3])]
        sections = [
            self.sketch(self.place(4), 0, ["outer"], plane=plane, offset=at) for at in offsets
        ]
        return {"sections": sections, "ruled": self.chance(0.5)}

    def position(self):
        return {axis: self.place() for axis in "xyz"}

    def operation(self):
        return self.choice(["add", "add", "cut", "intersect"])

    def solid(self, body):
        """Adds a solid that is to be combined with the body, which is None before the first."""
        kind = self.choice(
            ["box"] * 3 + ["cylinder", "extrude"] * 2 + ["sphere", "revolve", "loft"]
        )
        params = self.shape(kind) | self.position()
        if body is not None and self.chance(0.5):
            self.put_flush(kind, params, body)
        self.add(kind, op="add" if body is None else self.operation(), **params)

    def put_flush(self, kind, params, body):
        """Moves a solid, so that one of its flat faces lies in the plane of one of the body's."""
        own = flats(RoughModel(self.intent()).solid(kind, params))
        shifts = [
            (word[1], level - own_level)
            for word, level in flats(body)
            for own_word, own_level in own
            if word[1] == own_word[1]
        ]
        if shifts:
            axis, shift = self.choice(shifts)
            params[axis] = round(params[axis] + shift, 6)

    def layout(self):
        is_row = self.chance(0.6)
        pitch = {"spacing": self.size(3, 12)} if is_row else {"step_deg": self.choice([30, 72, 90])}
        return {"count": self.randint(2, 3), "axis": self.direction(), **pitch}

    def hole(self, body, target=None):
        diameter, face = self.size(2, 8), self.direction()
        params = {"diameter": diameter, "face": face}
        params |= {"depth": self.size(5, 15)} if self.chance(0.5) else {"through": True}
        point = dict(zip("xyz", self.point_in(body), strict=True))
        ends = [
            {},
            {},
            {},
            {"countersink_diameter": diameter + 3},
            {"counterbore_diameter": diameter + 3, "counterbore_depth": 2},
        ]
        if isinstance(face, str):
            ends.append({"start": point.pop(face[1])})
        params |= {name: at for name, at in point.items() if self.chance(0.5)}
        return self.add("hole", target, **params, **self.choice(ends))

    def finish(self, kind, body, makers, target=None):
        """Adds a fillet, a chamfer or a shell. `makers` are the entries that shaped the body."""
        kinds = {each["kind"] for each in makers}
        is_plain = len(makers) == 1 and "section" not in str(self.entries)
        is_second = any(each["kind"] in FINISHES for each in self.entries)
        is_hard = "loft" in kinds or (kind == "shell" and not is_plain)
        if (is_second or is_hard) and not self.is_bold:
            raise Miss
        size = self.choice([0.5, 1, 2, 3, 6] if self.is_bold else [0.5, 1] if is_plain else [0.5])
        sides = [word for word, _ in flats(body)]
        if kind == "shell":
            return self.add(kind, target, thickness=size, open_face=self.choice([*sides, "none"]))
        middles, words = sharp_edges(body)
        if not middles:
            raise Miss
        selectors = [{"near": self.choice(middles)}] * 2 + [self.choice(sides or words)]
        if is_plain or self.is_bold:
            first, second = self.choices(words + sides, k=2)
            selectors += ["all", "all", first, [first, second], {"all": [first, "convex"]}]
        sized = {"radius" if kind == "fillet" else "distance": size}
        return self.add(kind, target, edges=self.choice(selectors), **sized)

    def modifier(self):
        target = self.choice([None, *self.model.features])
        body = self.model.features[target] if target else self.model.bodies["main"]
        kind = self.choice(["hole"] * 3 + ["fillet"] * 2 + ["chamfer", "shell", "pattern"])
        if kind == "pattern":
            self.add("pattern", target, **self.layout())
        elif kind == "hole":
            hole = self.hole(body, target)
            if self.chance(0.3):
                self.add("pattern", hole, **self.layout())
        else:
            written = self.intent()
            makers = [
                each
                for each in written["features"] + written["modifiers"]
                if target in (None, each["id"], each.get("target"))
            ]
            self.finish(kind, body, makers, target)


class StepMaker(Maker):
    """Draws steps, with all that only they can say."""

    body_name = "main"

    def intent(self):
        return steps(*self.entries, name=self.name)

    def add(self, kind, target=None, **params):
        name = super().add(kind, **params)
        if self.body_name != "main":
            self.entries[-1]["body"] = self.body_name
        return name

    def add_sketch(self, kind, **params):
        return entry(kind, **params)

    def direction(self):
        return self.choice(SLANTS) if self.chance(0.3) else super().direction()

    def point(self):
        return [self.place() for _ in "xyz"]

    def plane(self):
        if self.chance(0.5):
            return super().plane()
        normal, u = self.sample([*SLANTS, [0, 0, -1], [0, 1, 0]], 2)
        others = self.choice([{}, {"u": u}]) | self.choice([{}, {"origin": self.point()}])
        return {"normal": normal} | others

    def plane_and_its_v(self):
        if self.chance(0.5):
            return super().plane_and_its_v()
        normal, u = self.sample(SLANTS, 2)
        return {"normal": normal, "u": u}, (self.choice([1, -1]) * np.cross(normal, u)).tolist()

    def extrude(self):
        params = super().extrude()
        if self.chance(0.2):
            direction = self.choice(SLANTS)
            *_, normal, _ = self.model.flat(params["profile"])
            if abs(normal @ way(direction)) > 0.3:
                params["direction"] = direction
        return params

    def turn(self):
        turn = {"axis": self.direction(), "angle_deg": self.choice([90, 90, -90, 180, 45, 30, -72])}
        return turn | self.choice([{}, {"about": self.point()}])

    def position(self):
        turns = [{}, {}, {"rotate": self.turn()}, {"rotate": [self.turn(), self.turn()]}]
        return super().position() | self.choice(turns)

    def layout(self):
        if self.chance(0.25):
            offsets = {(self.size(3, 15), self.place(), self.place()) for _ in range(2)}
            return {"at": [list(offset) for offset in sorted(offsets)]}
        layout = super().layout()
        return layout | ({"about": self.point()} if "step_deg" in layout else {})

    def mirror_plane(self, body):
        """The plane is often that of one of the body's own faces."""
        if self.chance(0.4) and (faces := flats(body)):
            word, level = self.choice(faces)
            return {"plane": "xyz".replace(word[1], ""), "offset": level}
        return {"plane": self.plane(), "offset": self.place()}

    def originals(self):
        """Chooses what a pattern or a mirror does again, which nothing has moved or used up."""
        ids = []
        for each in self.entries:
            if each["kind"] in ("move", "combine"):
                ids = []
            elif each["kind"] not in FINISHES and each.get("body", "main") == self.body_name:
                ids.append(each["id"])
        if not ids or self.chance(0.25):
            return {}
        return {"of": self.choice([ids[-1], ids[-2:], self.sample(ids, min(2, len(ids)))])}

    def step(self, kind):
        self.body_name = self.choice(list(self.model.bodies))
        body = self.model.bodies[self.body_name]
        others = [name for name in self.model.bodies if name != self.body_name]
        kinds = {each["kind"] for each in self.entries}
        # The kernel is slow to unite copies of copies of tori and freeform faces.
        if kind in REPEATS and kinds & REPEATS and kinds & {"revolve", "loft"} and not self.is_bold:
            raise Miss
        if kind == "body":
            self.body_name = f"body {len(self.entries)}"
            self.solid(None)
        elif kind == "solid":
            self.solid(body)
        elif kind == "hole":
            self.hole(body)
        elif kind == "pattern":
            self.add(kind, **self.originals(), **self.layout())
        elif kind == "mirror":
            self.add(kind, **self.originals(), **self.mirror_plane(body))
        elif kind == "move":
            self.add(kind, **self.position())
        elif kind in FINISHES:
            self.finish(kind, body, self.entries)
        elif others:
            self.add(kind, tool=self.choice(others), op=self.operation(), keep=self.chance(0.3))


def random_features(seed):
    maker = Maker(seed)
    maker.draw(maker.solid, None)
    for _ in range(maker.randint(0, 2)):
        maker.draw(maker.solid, maker.model.bodies["main"])
    for _ in range(maker.randint(0, 3)):
        maker.draw(maker.modifier)
    return maker.intent()


def random_steps(seed):
    maker = StepMaker(seed)
    maker.draw(maker.solid, None)
    kinds = ["solid", "hole", "pattern", "mirror"] * 3 + ["body", "move"] * 2 + list(FINISHES)
    for _ in range(maker.randint(1, 4)):
        maker.draw(maker.step, maker.choice(kinds))
        if maker.chance(0.4):
            maker.draw(maker.step, "combine")
    return maker.intent()
