"""Seeded Intents of every kind. Their numbers are coarse, so faces often touch or coincide."""

import math
import random

from harness import ALL_PROFILES
from intents import entry, intent

DIRECTIONS = ["+x", "-x", "+y", "-y", "+z", "-z"]
NORMALS = {"xy": "z", "xz": "y", "yz": "x"}
RULES = [
    "all",
    "parallel_x",
    "parallel_y",
    "parallel_z",
    "straight",
    "circular",
    "convex",
    "concave",
]


class Maker(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.entries = []
        self.grain = self.choice([5, 2, 1, 0.01])

    def add(self, kind, target=None, **params):
        self.entries.append(entry(kind, f"e{len(self.entries)}", target, **params))
        return self.entries[-1]["id"]

    def size(self, least=8, most=40):
        return round(max(1, round(self.uniform(least, most) / self.grain)) * self.grain, 2)

    def place(self, reach=10):
        return self.choice(
            [0, round(round(self.uniform(-reach, reach) / self.grain) * self.grain, 2)]
        )

    def chance(self, share):
        return self.random() < share

    def sketch(self, u, v, **where):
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
            return self.add(kind, points=points[:: self.choice([1, -1])], **where)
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
                "loops": self.choice(["all", "outer", "outer"]),
                "grow": self.choice([0, 0.2, 2]),
            },
        }[kind]
        return self.add(kind, u=u, v=v, **figure, **where)

    def solid(self):
        kind = self.choice(
            ["box"] * 3 + ["cylinder", "extrude"] * 2 + ["sphere", "revolve", "loft"]
        )
        plane, centered = self.choice(list(NORMALS)), self.chance(0.7)
        if kind == "box":
            return kind, {name: self.size() for name in ("length", "width", "height")} | {
                "centered": centered
            }
        if kind == "cylinder":
            axis = self.choice(DIRECTIONS)
            return kind, {
                "diameter": self.size(),
                "height": self.size(),
                "axis": axis,
                "centered": centered,
            }
        if kind == "sphere":
            return kind, {"diameter": self.size()}
        if kind == "extrude":
            profile = self.sketch(self.place(), self.place(), plane=plane, offset=self.place(5))
            way = self.choice("+-") + NORMALS[plane]
            return kind, {"profile": profile, "distance": self.size(), "direction": way}
        if kind == "revolve":
            profile = self.sketch(self.size(15, 25), self.place(), plane=plane)
            axis = self.choice("+-") + plane[1]
            return kind, {
                "profile": profile,
                "axis": axis,
                "angle_deg": self.choice([360, 360, 90, 200]),
            }
        offsets = [-10, 5, 20][: self.choice([2, 2, 3])]
        sections = [self.sketch(self.place(4), 0, plane=plane, offset=at) for at in offsets]
        return kind, {"sections": sections, "ruled": self.chance(0.5)}

    def edges(self):
        def word():
            return self.choice(RULES + DIRECTIONS)

        near = {"near": [round(self.uniform(-20, 20), 1) for _ in range(3)]}
        return self.choice(
            [
                "all",
                "all",
                word(),
                word(),
                word(),
                near,
                [word(), word()],
                {"all": [word(), "convex"]},
            ]
        )

    def pattern(self, target):
        is_row = self.chance(0.6)
        pitch = {"spacing": self.size(3, 12)} if is_row else {"step_deg": self.choice([30, 72, 90])}
        return self.add(
            "pattern", target, count=self.randint(2, 3), axis=self.choice(DIRECTIONS), **pitch
        )

    def hole(self, target):
        diameter = self.size(2, 8)
        params = {"diameter": diameter, "face": self.choice(DIRECTIONS)}
        params |= {"depth": self.size(5, 15)} if self.chance(0.5) else {"through": True}
        point = {name: self.place(6) for name in ("x", "y", "z") if self.chance(0.5)}
        params |= {name: at for name, at in point.items() if name not in params["face"]}
        params |= self.choice(
            [
                {},
                {},
                {},
                {"start": self.place()},
                {"countersink_diameter": diameter + 3},
                {"counterbore_diameter": diameter + 3, "counterbore_depth": 2},
            ]
        )
        hole = self.add("hole", target, **params)
        if self.chance(0.2):
            self.pattern(hole)

    def modifier(self, target):
        kind = self.choice(["hole"] * 3 + ["fillet"] * 2 + ["chamfer", "shell", "pattern"])
        size = self.choice([0.5, 1, 1, 2, 3, 6])
        if kind == "hole":
            self.hole(target)
        elif kind == "pattern":
            self.pattern(target)
        elif kind == "shell":
            self.add(kind, target, thickness=size, open_face=self.choice([*DIRECTIONS, "none"]))
        else:
            self.add(
                kind,
                target,
                edges=self.edges(),
                **{"radius" if kind == "fillet" else "distance": size},
            )


def random_intent(seed):
    maker = Maker(seed)
    targets = [None]
    for number in range(maker.randint(1, 3)):
        kind, params = maker.solid()
        operation = maker.choice(["add", "add", "cut", "intersect"]) if number else "add"
        position = {axis: maker.place() for axis in "xyz"}
        targets.append(maker.add(kind, op=operation, **position, **params))
    for _ in range(maker.randint(0, 3)):
        maker.modifier(maker.choice(targets))
    return intent(*maker.entries, name=f"seed {seed}")
