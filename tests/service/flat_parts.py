"""Seeded random parts that are all prisms along one direction.

Most sizes lie on a coarse grid, so faces often coincide and circles often touch lines. Each part
starts with a disc, which may be given with a cone that changes neither the solid nor its ids. The
flat pass takes no such cone, so the kernel then makes the whole part.
"""

import random

from intents import entry, hole, on, turn

PLANES = {"z": ("xy", "x", "y"), "y": ("xz", "x", "z"), "x": ("yz", "y", "z")}


class Drawer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.axis = self.random.choice("zzyx")
        self.plane, self.u, self.v = PLANES[self.axis]
        self.is_on_grid = self.random.random() < 0.7
        self.sketches = []
        self.count = 0

    def chance(self, share):
        return self.random.random() < share

    def number(self, least, most):
        if self.is_on_grid:
            return self.random.randint(least, most)
        return round(self.random.uniform(least, most), 3)

    def name(self):
        self.count += 1
        return f"s{self.count}"

    def across(self, reach=12):
        return {self.u: self.number(-reach, reach), self.v: self.number(-reach, reach)}

    def side(self):
        return self.random.choice("+-") + self.axis

    def disc(self, kind="cylinder", **more):
        return entry(kind, "disc", radius=20, height=8, axis=self.axis, **more)

    def figure(self):
        width, height = 2 * self.number(2, 7), 2 * self.number(2, 7)
        return self.random.choice(
            [
                ("rectangle", {"width": width, "height": height}),
                ("rectangle", {"width": width, "height": height, "corner_radius": 1}),
                ("rectangle", {"width": width, "height": height, "grow": 1}),
                ("circle", {"diameter": width}),
                ("slot", {"length": width + 4, "width": 4, "angle_deg": 30 * self.number(0, 6)}),
                ("regular_polygon", {"sides": self.random.randint(3, 8), "across_flats": width}),
                ("polygon", {"points": [[0, 0], [0, height], [2, height], [2, 2], [width, 0]]}),
            ]
        )

    def extrude(self, op, may_be_on_face):
        kind, params = self.figure()
        if may_be_on_face and self.chance(0.4):
            params |= {"on": self.side(), "from_centroid": self.chance(0.1)}
        else:
            params |= {"plane": self.plane, "offset": self.number(-4, 3)}
        sketch = entry(kind, self.name(), u=self.number(-12, 12), v=self.number(-12, 12), **params)
        self.sketches.append(sketch)
        is_through = may_be_on_face and op == "cut" and self.chance(0.3)
        end = {"until": "through"} if is_through else {"distance": self.number(2, 9)}
        if may_be_on_face and "on" not in params and self.chance(0.4):
            return entry("extrude", profile=sketch["id"], until=f"+{self.axis}")
        return entry("extrude", profile=sketch["id"], symmetric=self.chance(0.2), **end)

    def solid(self, may_be_on_face=True):
        op = self.random.choice(["add", "cut"])
        height = 2 * self.number(1, 5)
        place = self.across() | {self.axis: self.random.choice([-4, -3, 3, 4, 5])}
        kind = self.random.choice(["box", "cylinder", "extrude"])
        if kind == "box":
            names = dict(zip("xyz", ["length", "width", "height"], strict=True))
            sizes = {
                self.u: 2 * self.number(1, 12),
                self.v: 2 * self.number(1, 8),
                self.axis: height,
            }
            made = entry("box", **{names[axis]: size for axis, size in sizes.items()}, **place)
            if self.chance(0.2):
                made["params"]["rotate"] = turn(self.axis, 15 * self.number(1, 12))
        elif kind == "cylinder":
            made = entry(
                "cylinder", radius=self.number(2, 7), height=height, axis=self.axis, **place
            )
        else:
            made = self.extrude(op, may_be_on_face)
        return made | {"id": self.name(), "params": made["params"] | {"op": op}}

    def hole(self, may_be_on_face=True):
        params = {"depth": self.number(3, 9)} if self.chance(0.5) else {}
        if self.chance(0.3):
            params |= {"counterbore_diameter": 7, "counterbore_depth": self.number(1, 2)}
        elif self.chance(0.4):
            params |= {"countersink_diameter": 6, "countersink_angle_deg": 30 * self.number(3, 4)}
        place = {} if self.chance(0.1) else self.across()
        if may_be_on_face and self.chance(0.4):
            params |= {"on": self.side(), "u": place.get(self.u), "v": place.get(self.v)}
        else:
            params |= {"face": self.side(), **place}
            if self.chance(0.2):
                params[self.random.choice(["start", self.axis])] = self.number(-5, 5)
        given = {key: value for key, value in params.items() if value is not None}
        return hole(self.number(2, 5), id=self.name(), **given)

    def layout(self):
        if self.chance(0.5):
            return {"count": 3, "step_deg": 30 * self.number(1, 4), "axis": self.axis}
        axis = self.random.choice([self.u, self.v])
        return {"count": self.random.randint(2, 3), "spacing": self.number(3, 7), "axis": axis}

    def copy(self, **of):
        if self.chance(0.5):
            return entry("pattern", self.name(), **of, **self.layout())
        return entry("mirror", self.name(), plane=self.random.choice(["xy", "xz", "yz"]), **of)

    def other_body(self):
        body, first = self.name(), self.solid(may_be_on_face=False)
        op, first["params"]["op"] = first["params"]["op"], "add"
        copies = [self.copy()] if self.chance(0.4) else []
        combine = entry("combine", self.name(), tool=body, op=op, keep=self.chance(0.2))
        size = self.random.choice([("fillet", "radius"), ("chamfer", "distance")])
        blend = entry(size[0], self.name(), edges=f"parallel_{self.axis}", **{size[1]: 0.5})
        blends = [blend] if first["kind"] != "cylinder" and self.chance(0.6) else []
        return [*on(body, first, *blends, *copies), combine]

    def steps(self, has_cone):
        made = [self.disc("cone", top_radius=20) if has_cone else self.disc()]
        for draw in [self.solid] * self.random.randint(1, 5) + [self.hole] * self.random.randint(
            0, 2
        ):
            if draw == self.solid and self.chance(0.2):
                made += self.other_body()
                continue
            made.append(draw())
            if self.chance(0.2):
                made.append(self.copy(of=made[-1]["id"]))
        return {"steps": made + [self.solid()] * self.chance(0.2)}

    def features(self, has_cone):
        features = [self.solid(may_be_on_face=False) for _ in range(self.random.randint(1, 4))]
        modifiers = [self.hole(may_be_on_face=False) for _ in range(self.random.randint(0, 2))]
        modifiers = [each | {"target": self.random.choice(["", "disc"])} for each in modifiers]
        for each in features + modifiers:
            if self.chance(0.25):
                modifiers.append(entry("pattern", self.name(), each["id"], **self.layout()))
        tip = {"tip_angle_deg": 90} if has_cone else {}
        pin = hole(1, target="disc", depth=9, axis=self.axis, **{self.u: 19, self.v: 0}, **tip)
        return {"features": [self.disc(), *features], "modifiers": [pin, *modifiers]}


def random_flat_part(seed, has_cone):
    drawer = Drawer(seed)
    part = drawer.steps(has_cone) if seed % 4 else drawer.features(has_cone)
    return part | {"schema_version": 3, "sketches": drawer.sketches}
