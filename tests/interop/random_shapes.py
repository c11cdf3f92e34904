"""Seeded Intents of paths, text, gears, sweeps, threads, drafts, splits and steps on faces.

Each is a block with things put on or cut into its faces, or one solid that is then changed. Their
numbers are coarse, so faces often touch or coincide.
"""

import math
import random

from intents import box, entry, steps

SIDES = ["top", "bottom", "left", "right", "front", "back"]
UPRIGHT = {"not": ["top", "bottom"]}


class ShapeMaker(random.Random):
    def size(self, least, most):
        return round(self.uniform(least, most) * 2) / 2

    def maybe(self, share, **params):
        return params if self.random() < share else {}

    def ring(self, reach, count):
        turns = [math.tau * (i + self.uniform(0, 0.3)) / count for i in range(count)]
        spokes = [(self.uniform(0.75, 1) * reach, turn) for turn in turns]
        return [
            [round(far * math.cos(turn), 3), round(far * math.sin(turn), 3)] for far, turn in spokes
        ]

    def path(self, reach):
        start, *points = self.ring(reach, self.randint(4, 6))
        if self.random() < 0.3:
            return {"start": start, "segments": [{"through": points}]}
        forms = [{}, {"round": reach / 10}, {"bevel": reach / 10}, {"radius": 2 * reach}]
        segments = [{"to": point} | self.choice(forms) for point in points[:-1]]
        width = self.maybe(0.25, width=reach / 5)
        return {"start": start, "segments": [*segments, {"to": points[-1]}]} | width

    def sketch(self, reach, kinds=("path", "path", "ellipse", "hull", "combine", "text", "gear")):
        """Returns a sketch that lies within about `reach` of its origin."""
        kind = self.choice(kinds)
        disc = entry("circle", radius=reach / 2, u=self.choice([0, reach / 4]))
        figure = {
            "path": self.path(reach),
            "ellipse": {"width": 2 * reach, "height": self.size(reach, 2 * reach)},
            "hull": {
                "circles": [[*at, self.choice([0, reach / 4])] for at in self.ring(reach * 0.7, 3)]
            },
            "combine": {
                "add": [entry("rectangle", width=1.8 * reach, height=1.2 * reach)],
                self.choice(["cut", "intersect"]): [disc],
            },
            "text": {"text": self.choice("ABGRSaegs48&"), "height": 1.5 * reach},
            "gear": {"module": reach / 6, "teeth": self.randint(6, 10)},
        }[kind]
        turn = self.maybe(0.4, angle_deg=self.choice([90, 30, -135]))
        grow = (
            self.maybe(0.2, grow=self.choice([-0.02, 0.05, 0.1]) * reach) if kind != "gear" else {}
        )
        return entry(kind, **figure, **turn, **grow)

    def shaping(self, sketch):
        """Letters and gears have many faces, which are slow to twist or to draft."""
        forms = [{}, {}, {"draft_deg": self.choice([2, -3])}, {"twist_deg": self.choice([30, -90])}]
        return {} if sketch["kind"] in ("text", "gear") else self.choice(forms)

    def sweep(self):
        profile = self.sketch(2, ["path", "ellipse", "hull", "combine"])
        points = [[0, 0, 0]]
        for axis in self.sample(range(3), 3)[: self.randint(1, 3)]:
            points.append(
                [
                    at + (self.size(12, 20) if i == axis else self.choice([0, 3]))
                    for i, at in enumerate(points[-1])
                ]
            )
        bend = [
            {"angle_deg": 0, "length": 10},
            {"radius": self.size(5, 9), "turn_deg": self.choice([90, -150])},
        ]
        spline = [{"through": [[10, self.size(2, 5)], [20, 0], [30, self.size(-5, 5)]]}]
        path = entry(
            "path",
            plane=self.choice(["xy", "xz"]),
            start=[0, 0],
            segments=self.choice([bend, spline]),
        )
        helix = {"radius": self.size(6, 12), "pitch": self.size(6, 9), "turns": self.size(0.5, 1.5)}
        ways = [
            {"points": points, "bend_radius": self.choice([0, 4])},
            {"path": path},
            {"helix": helix | self.maybe(0.5, left_handed=True)},
        ]
        return entry("sweep", "e0", profile=profile, **self.choice(ways))

    def thread(self, **params):
        options = (
            self.maybe(0.5, clearance=0.2)
            | self.maybe(0.5, lead_in=1)
            | self.maybe(0.3, left_handed=True)
        )
        size = self.choice(["M8", "M10", "M12x1.5", "3/8-16"])
        return entry("thread", size=size, length=self.size(2, 5), **options, **params)

    def lone_solid(self):
        sketch = self.sketch(12)
        solids = [
            entry(
                "extrude",
                profile=sketch,
                distance=self.size(4, 12),
                **self.shaping(sketch),
                **self.maybe(0.3, symmetric=True),
            ),
            self.sweep(),
            self.sweep(),
            self.thread(axis=self.choice(["z", "-x", [1, 2, 2]])),
            entry(
                "cone",
                radius=self.size(5, 15),
                top_radius=self.choice([0, 4, 20]),
                height=self.size(5, 20),
            ),
            entry(
                "torus",
                radius=self.size(8, 15),
                tube_radius=self.size(2, 6),
                axis=self.choice("xyz"),
            ),
        ]
        changes = [
            [],
            [],
            [
                entry(
                    "split",
                    plane={"normal": [1, 2, 3]},
                    offset=0.5,
                    keep=self.choice(["above", "both"]),
                )
            ],
        ]
        return [self.choice(solids), *self.choice(changes)]

    def on_side(self, side):
        """Returns a step on one side of the block, which is a cube of 30 about the origin."""
        place = {"on": f"block.{side}", "u": self.size(-6, 6), "v": self.size(-6, 6)}
        sketch = self.sketch(self.size(4, 8))
        sketch["params"] |= place
        axis = SIDES.index(side) // 2
        centre = {"zxy"[axis]: 15 if side in ("top", "right", "back") else -15}
        inward = {"top": "bottom", "left": "right", "front": "back"}
        inward |= {back: front for front, back in inward.items()}
        hole = self.choice([{"through": True}, {"depth": 8}, {"depth": 6, "tip_angle_deg": 118}])
        return self.choice(
            [
                entry(
                    "extrude",
                    profile=sketch,
                    distance=self.size(1, 6),
                    op=self.choice(["add", "cut"]),
                    **self.shaping(sketch),
                ),
                entry(
                    "extrude",
                    profile=sketch,
                    distance=self.size(1, 6),
                    op=self.choice(["add", "cut"]),
                ),
                entry("extrude", profile=sketch, until=self.choice(["next", "through"]), op="cut"),
                entry("hole", size=self.choice(["M3", "M6", "#10"]), **hole, **place),
                self.thread(op="cut", axis=inward[side], **centre),
                self.thread(axis=side, **centre),
            ]
        )

    def block(self):
        sides = self.sample(SIDES, self.randint(1, 3))
        first = [
            [],
            [],
            [entry("chamfer", distance=1, distance_2=2, face="top", edges={"of": "block.top"})],
            [entry("shell", thickness=self.size(6, 8), open_face="none")],
        ]
        last = [
            [],
            [],
            [entry("split", offset=self.size(-9, 9), keep="both", into="lid")],
            [entry("mirror", plane="yz", offset=15)],
        ]
        return [
            box(30, 30, 30, id="block"),
            *self.choice(first),
            *map(self.on_side, sides),
            *self.choice(last),
        ]

    def vessel(self):
        sketch = (
            self.sketch(20, ["hull", "ellipse"])
            if self.random() < 0.5
            else entry("rectangle", width=30, height=20)
        )
        draft = (
            []
            if sketch["kind"] == "ellipse"
            else [entry("draft", faces=UPRIGHT, angle_deg=self.choice([3, -5]))]
        )
        shell = entry(
            "shell",
            thickness=1,
            open_face=self.choice(["top", ["top", "bottom"]]),
            outward=self.random() < 0.5,
        )
        return [
            entry("extrude", profile=sketch, distance=self.size(8, 15)),
            *self.choice([draft, []]),
            shell,
        ]


def random_shapes(seed):
    maker = ShapeMaker(seed)
    draw = maker.choice([maker.block] * 5 + [maker.lone_solid] * 4 + [maker.vessel])
    return steps(*draw(), name=f"seed {seed}")
