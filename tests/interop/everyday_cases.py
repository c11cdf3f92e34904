"""Steps that use each kind of sketch, solid, change and selector, in terms of a, b and n."""

from test_step_scripts import BOSS, PLATE, SQUARE, TILTED, block, sketch, step, turn


def prism(kind, **params):
    return [step("extrude", profile=sketch(kind, **params), distance=5)]


def on_plate(*steps):
    return [PLATE, *steps]


def circle(diameter, **params):
    return sketch("circle", diameter=diameter, **params)


def path(*segments, **params):
    return prism("path", start=[0, 0], segments=list(segments), **params)


def stud(on, id="", **params):
    """It shows which face was chosen, and which way u and v run on it."""
    profile = sketch("rectangle", width=2, height=1, on=on, from_centroid=True, u=0.5, v=0.25)
    return step("extrude", id, profile=profile, distance=3, **params)


def bevel(edges):
    return step("chamfer", distance=0.5, edges=edges)


ELL = [[0, 0], ["a", 0], ["a", "b"], ["b", "b"], ["b", "a"], [0, "a"]]
RING = [[0, 0, 0], ["2 * a", 0, 9], ["a", "2 * a", 0], [0, 0, 0]]
WASHER = sketch("combine", add=[SQUARE], cut=[circle(3, u=1)])
OFF_CENTRE = sketch("rectangle", width=4, height="b / 5", u=1, v=0.5)
TWO_DISCS = sketch("combine", add=[circle(4, u="b"), circle(3, u="2 * b", v=1)])
WEDGE = block("a", "a", "b", "wedge", rotate=turn("y", "2 * b"))
ROOF = block("2 * a", "a", 4, "roof", z="3 * b")
POST = block(4, 4, "3 * b", "post")
BALL = step("sphere", "ball", diameter="a", x="a", y="a / 2", z="a + b")
FUNCTIONS = (
    "sqrt(a) + sin(a) + cos(b) + tan(b) + hypot(a, b, n) / 9 + min(a, b) + max(n, 3.5) + abs(n - b)"
)

SKETCHES = {
    "functions": [
        block(FUNCTIONS, "floor(a / 7) + ceil(b / 4) + round(b / 4)", "2 ^ n - -n ^ 2 / pi"),
        step("move", rotate=turn("x", "asin(1 / n) + acos(b / a) + atan(n) + atan2(b, -a)")),
    ],
    "turned figures": prism("polygon", points=ELL, u=3, v="b", angle_deg="3 * b"),
    "turned slot": prism("slot", length="a", width="b", u=3, angle_deg="a"),
    "turned section": prism("section", profile="T", u="b", angle_deg="a", grow="n / 10"),
    "grown": prism("polygon", points=ELL, grow="b / 5"),
    "shrunk": prism("polygon", points=ELL, grow="-b / 5"),
    "grown with a hole": prism("combine", add=[WASHER], grow="b / 10"),
    "ellipse": prism("ellipse", width="b", height="a", angle_deg=20, u=2),
    "grown ellipse": prism("ellipse", width="a", height="2 * b", grow="-n / 2"),
    "hull": prism("hull", circles=[[0, 0, "b"], ["a", 0, "n"], [9, "a", 0], [5, 5, 1]]),
    "hull of one disc": prism("hull", circles=[[1, 2, "b"], [2, 2, 1]]),
    "combination": prism(
        "combine",
        add=[sketch("rectangle", width="a", height="b", angle_deg=10), circle("2 * b", u=12)],
        cut=[circle("n", u=12, grow=1), sketch("slot", length=90, width=2, angle_deg=80)],
        intersect=[sketch("ellipse", width="a", height=60)],
        angle_deg="a",
        u="b",
    ),
    "text": prism("text", text='B8 "i"\nçé%', height="b", align="left", angle_deg=15),
    "grown text": prism("text", text="Lo", height="b", grow="n / 10"),
    "gear": prism("gear", module="b / 5", teeth="6 * n", backlash=0.1),
    "undercut gear": prism("gear", module=2, teeth="n + 5", pressure_angle_deg="b + 8", u=3),
    "path of lines": path(
        {"angle_deg": 0, "length": "a", "round": "n"},
        {"angle_deg": 70, "to_v": "2 * b", "bevel": "n"},
        {"angle_deg": 170, "to_u": "b"},
        {"length": 2},
        {"to": [0, "b"], "round": 2},
    ),
    "path of arcs": path(
        {"to": [0, "a"], "via": [-5, "b"], "round": 2},
        {"to": ["b", "a"], "round": 1},
        {"to": ["2 * b", "a"], "radius": 9, "clockwise": True},
        {"to": ["a", "2 * b"], "tangent": True, "bevel": 1},
        {"angle_deg": -20, "radius": "b", "turn_deg": -150},
    ),
    "path to a circle": path(
        {"tangent_to": ["a", 0, "b"]}, {"radius": "b", "turn_deg": 170}, {"to": [0, 9]}
    ),
    "path typed to three decimals": path(
        {"to": [10, 0]},
        {"to": [17.071, 2.929], "radius": 10},
        {"to": [27.071, 12.929]},
        {"to": [0, "a"]},
        {"to": [0.001, 0]},
    ),
    "path of splines": path(
        {"to": ["a", 0]},
        {"through": [["a + 9", "b"], ["a", "2 * b"]], "tangent": True},
        {"through": [["2 * b", "a"], ["b", 25], [0, "a"]]},
    ),
    "corner of no size": path({"to": ["a", 0], "round": "n - 3"}, {"to": [0, "b"]}),
    "stroke": path(
        {"to": ["a", 0]},
        {"to": ["a", "b"]},
        {"radius": "b", "turn_deg": 100},
        {"through": [["b", "2 * b"], [0, "a"]], "tangent": True},
        width="n",
    ),
    "stroke round a ring": path({"angle_deg": 0, "radius": "b", "turn_deg": 360}, width="n"),
}

SOLIDS = {
    "cone": [step("cone", radius="b", height="a", axis=[1, 2, "n"])],
    "frustum": [step("cone", radius="n", top_radius="b", height="a", axis="-y", centered=False)],
    "torus": [step("torus", radius="a", tube_radius="n", axis="x"), block(9, 9, 99, op="cut")],
    "symmetric": [step("extrude", profile=WASHER, distance="a", symmetric=True)],
    "draft": [step("extrude", profile=WASHER, distance="b", draft_deg="n")],
    "draft both ways": [
        step(
            "extrude",
            profile=sketch("polygon", points=ELL),
            distance="b",
            draft_deg=-9,
            symmetric=True,
        )
    ],
    "drafted ellipse": [
        step("extrude", profile=sketch("ellipse", width="a", height=20), distance="b", draft_deg=5)
    ],
    "drafted text": [
        step("extrude", profile=sketch("text", text="D2", height="a"), distance="n", draft_deg=5)
    ],
    "draft of no angle": [step("extrude", profile=SQUARE, distance=9, draft_deg="n - 3")],
    "twist": [step("extrude", profile=TWO_DISCS, distance="a", twist_deg="20 * b", direction="-z")],
    "twist both ways": [
        step(
            "extrude",
            profile=sketch("polygon", points=ELL, plane="xz", u=5, v="b"),
            distance="a",
            twist_deg="-a",
            symmetric=True,
        )
    ],
    "revolve of two faces": [step("revolve", profile=TWO_DISCS, axis="y", angle_deg="5 * a")],
    "loft of new figures": [
        step(
            "loft",
            sections=[
                sketch("ellipse", width="a", height="b"),
                sketch("ellipse", width="b", height=6, offset="a", u=3),
            ],
        )
    ],
    "mitred sweep": [
        step("sweep", profile=WASHER, points=[[0, 0, 0], ["a", 0, 9], ["a", "a", 9], [9, "a", "a"]])
    ],
    "bent sweep": [
        step(
            "sweep",
            profile=OFF_CENTRE,
            points=[[0, 0, 0], [0, 0, "a"], ["2 * b", 0, "a"], ["2 * b", "a", "a + 9"]],
            bend_radius="b",
        )
    ],
    "sweep along a sketch": [
        step(
            "sweep",
            profile=OFF_CENTRE,
            path=sketch(
                "path",
                plane=TILTED,
                angle_deg=20,
                u=4,
                start=[0, 0],
                segments=[
                    {"to": ["a", 0]},
                    {"to": ["a", "b"]},
                    {"length": 2},
                    {"radius": "b", "turn_deg": -90},
                    {"through": [["2 * a", "a"], ["3 * a", "a"]], "tangent": True},
                ],
            ),
        )
    ],
    "sweep that starts downward": [
        step("sweep", profile=OFF_CENTRE, points=[[0, 0, 0], [0, 0, "-a"], [9, 9, -60]])
    ],
    "loft between unlike sides": [
        step(
            "loft",
            sections=[
                sketch("slot", length=30, width=10),
                sketch("rectangle", width=16, height=16, corner_radius=3, offset="a"),
                sketch("hull", circles=[[-6, 0, 6], [9, 2, 3]], offset="a + 10"),
            ],
            ruled=True,
        )
    ],
    "loft to a turned circle": [
        step("loft", sections=[SQUARE, circle(8, offset=20, angle_deg=30)])
    ],
    "loft of grown ellipses": [
        step(
            "loft",
            sections=[
                sketch("ellipse", width="a", height=20, grow=2),
                sketch("ellipse", width=20, height=26, grow=1, offset="b"),
            ],
        )
    ],
    "mitred frame": [step("sweep", profile=OFF_CENTRE, points=RING)],
    "bent frame": [step("sweep", profile=WASHER, points=RING, bend_radius="b - 2")],
    "coil": [
        step("sweep", profile=OFF_CENTRE, helix={"radius": "b", "pitch": 6, "turns": "n / 2.5"})
    ],
    "left-handed coil": [
        step(
            "sweep",
            profile=circle(2, u=1),
            helix={"radius": "b", "pitch": "n", "turns": 1.3, "left_handed": True},
        )
    ],
    "screw": [step("thread", size="M10", length="b / 3", clearance="n / 20", lead_in=1, axis="x")],
    "left-handed screw": [
        step("thread", diameter="b", pitch="n / 2", length=4, left_handed=True, axis=[1, 2, "n"])
    ],
    "screw in its shank": [
        step("cylinder", diameter="b", height=4),
        step("thread", diameter="b", pitch=2, length=5, axis="-z"),
    ],
    "a screw that is split": [
        block("b", "b", "b", x="-b", y=-5, z=-5),
        step("thread", size="M8", length=4, axis="x"),
        step("split", plane="xy", offset=-3.5, keep="both"),
    ],
    "nut": [
        block("a / 2", "a / 2", "n"),
        step("thread", size="M10", length="n", x=9, y=9, clearance=0.2, lead_in=0.6, op="cut"),
    ],
    "blind tapped holes": on_plate(
        step(
            "thread",
            "tap",
            size="M8",
            length="n",
            x=9,
            y=9,
            z="b",
            lead_in=1,
            op="cut",
            rotate=turn("x", 180),
        ),
        step("mirror", of="tap", plane="yz", offset="a"),
    ),
}

ON_FACES = {
    "each side": on_plate(
        *(stud(f"plate.{side}") for side in ("top", "bottom", "left", "right", "front", "back"))
    ),
    "world coordinates": on_plate(
        step(
            "extrude", profile=circle(4, on="back", u="b", v=5, offset=-1), distance="n", op="cut"
        ),
        step("extrude", profile=circle(4, on="left", u="b", v=4), distance="n"),
    ),
    "slanted face": [WEDGE, stud({"near": [20, 20, 9]})],
    "text reads from outside": on_plate(
        *(
            step(
                "extrude",
                profile=sketch(
                    "text",
                    text="F",
                    height=5,
                    on=side,
                    from_centroid=True,
                    angle_deg="b",
                    align="left",
                ),
                distance=1,
                op="cut",
            )
            for side in ("bottom", "front", "back")
        )
    ),
    "combined text on a face": on_plate(
        step(
            "extrude",
            profile=sketch(
                "combine",
                add=[sketch("text", text="L", height="b", u=9, v=9, angle_deg=20)],
                on="bottom",
                u=4,
            ),
            distance=9,
        )
    ),
    "the faces themselves": on_plate(
        BOSS, step("extrude", profile={"faces": "plate.top", "grow": -1}, distance="n")
    ),
    "a face of another body": on_plate(
        step("extrude", body="lid", profile={"faces": "plate.bottom"}, distance="n", draft_deg=5)
    ),
    "loft from a face": on_plate(
        step("loft", sections=[circle(8, on="top", u=9, v=9), circle("n", offset="a", u=9, v=9)])
    ),
    "until the next material": on_plate(
        POST,
        ROOF,
        step("extrude", "pin", profile=circle(4, on="plate.top", u=15, v=9), until="next"),
        block(9, 9, "n", x=25, y=5, z="3 * b - n"),
        step("pattern", of="pin", at=[[15, 0, 0]]),
    ),
    "draft until the next material": on_plate(
        POST,
        ROOF,
        step("extrude", profile=circle(8, on="plate.top", u=20, v=20), until="next", draft_deg=5),
    ),
    "obliquely until a face": on_plate(
        POST,
        ROOF,
        step(
            "extrude",
            profile=circle(8, on="plate.top", u=20, v=20),
            until="roof.bottom",
            direction=[1, 0, "n"],
        ),
    ),
    "through the first wall": on_plate(
        POST,
        ROOF,
        step("extrude", profile=circle("n", offset=-5, u=15, v=9), until="next", op="cut"),
    ),
    "through all": on_plate(
        POST,
        ROOF,
        step("extrude", profile=circle("n", on="top", u=15, v=9), until="through", op="cut"),
        step(
            "extrude",
            profile=circle(4, offset=5),
            until="through",
            symmetric=True,
            op="cut",
            x=30,
            y="b",
            rotate=turn("y", 10),
        ),
    ),
    "adding through all": on_plate(
        step("extrude", profile=circle("n", offset=-5, u=15, v=9), until="through")
    ),
    "until a plane": [
        WEDGE,
        step("extrude", profile=circle("n", offset="-a", u=-9, v=9), until={"near": [20, 20, -9]}),
    ],
    "until a curved face": on_plate(
        BALL,
        step(
            "extrude",
            profile=circle("b", on="plate.top", u="a + 3", v="a / 2"),
            until={"made_by": "ball"},
        ),
    ),
    "holes on faces": on_plate(
        BOSS,
        step("hole", on="plate.top", u=12, v=8, diameter=4, depth="n", tip_angle_deg="10 * b"),
        step("hole", on="back", size="M3", fit="close", depth="b", countersink_diameter=6),
        step(
            "hole",
            on="left",
            u="n",
            from_centroid=True,
            diameter=2,
            through=True,
            counterbore_diameter=4,
            counterbore_depth=2,
        ),
    ),
    "hole on a slanted face": [
        WEDGE,
        step("hole", on={"near": [20, 20, 9]}, u="n", v="b", size="#6", fit="tap", depth=4),
    ],
    "copies of a hole on a face": on_plate(
        block(9, 9, 2, x=25, y=5, z="b"),
        block(9, 9, 2, x=40, y=5, z="b - 2", op="cut"),
        step("hole", "bore", on="plate.top", u=15, v=9, diameter="n", depth=5),
        step("pattern", of="bore", count=3, spacing=15),
    ),
    "pointed hole": on_plate(step("hole", diameter="n", depth=4, tip_angle_deg=118, x=9, y=9)),
    "mirror of the body in a face": on_plate(BOSS, step("mirror", on="right", offset=-1)),
    "mirror of steps in a face": on_plate(
        BOSS,
        step("hole", "bore", diameter=2, depth=5, x=8, y=8),
        step("mirror", of=["boss", "bore"], on="left", offset="-a"),
    ),
}

CHANGES = {
    "split above": on_plate(step("split", plane="xz", offset="b", keep="above")),
    "split below": on_plate(step("split", plane=TILTED, offset=9, keep="below")),
    "split in two": on_plate(step("split", on="bottom", offset="-n", keep="both")),
    "adding to one half": on_plate(step("split", plane="yz", offset="a", keep="both"), BOSS),
    "joining the halves": on_plate(step("split", plane="yz", offset=9, keep="both"), BOSS),
    "split into a body": on_plate(
        step("split", "cut", on="top", offset="-n", keep="both", into="lid"),
        step("move", body="lid", z=9),
        step("chamfer", body="lid", distance=1, edges={"of": {"made_by": "cut"}}),
        bevel("plate.bottom"),
    ),
    "drafted faces": on_plate(
        BOSS,
        step("draft", faces=["left", "front", "cylindrical"], angle_deg="n", plane="xy", offset=2),
        bevel({"between": ["plate.top", {"all": [{"made_by": "plate"}, {"near": [-1, 20, 5]}]}]}),
    ),
    "draft from a face": on_plate(
        step("draft", "lean", faces="right", angle_deg="-b", on="top"), stud({"made_by": "lean"})
    ),
    "uneven chamfer": on_plate(
        step("chamfer", distance=1, distance_2="n", face="top", edges="top")
    ),
    "shell open at two faces": on_plate(
        step("shell", thickness="n / 2", open_face=["top", "left"])
    ),
    "shell of a blended body": on_plate(
        step("fillet", radius="n", edges="all"), step("shell", thickness=1, open_face="plate.top")
    ),
    "outward shell": on_plate(step("shell", thickness="n", open_face="top", outward=True)),
    "sealed outward shell": on_plate(
        BOSS, step("shell", thickness="n / 2", open_face="none", outward=True)
    ),
}

SELECTORS = {
    "between": on_plate(
        BOSS, step("fillet", radius="n / 2", edges={"between": ["plate.top", {"made_by": "boss"}]})
    ),
    "not": on_plate(BOSS, bevel({"not": ["straight", "concave"]})),
    "all and not of faces": on_plate(
        BOSS, stud({"all": ["flat", {"made_by": "boss"}, {"not": "cylindrical"}]})
    ),
    "merged faces": on_plate(block("b", "b", "b", "wing", x="-b"), stud("wing.top")),
    "the floor of a pocket": on_plate(
        block("b", "b", "n", "pocket", x=5, y=5, z="b - n", op="cut"), stud("pocket.top")
    ),
    "a hole's faces": on_plate(
        step("hole", "bore", diameter="n", depth=4, x=9, y=9),
        step("pattern", "row", of="bore", count="n", spacing="b"),
        bevel({"between": ["top", {"made_by": "row"}]}),
        bevel("bore.top"),
    ),
    "copies of copies": on_plate(
        BOSS,
        step("pattern", "row", of="boss", count="n", spacing="b"),
        step("mirror", "twin", of="row", plane="xz", offset="a / 2"),
        bevel("row.top"),
        bevel({"between": ["plate.top", {"made_by": "twin"}]}),
    ),
    "a copied body": on_plate(
        BOSS,
        step("mirror", "twin", plane="yz"),
        bevel("boss.top"),
        bevel({"all": ["concave", {"made_by": "twin"}, {"near": [-8, 11, "b"]}]}),
    ),
    "a moved body": on_plate(BOSS, step("move", x="a", rotate=turn("y", 90)), stud("boss.right")),
    "a combined body": on_plate(
        block("b", "b", "a", "peg", body="tool", x=9, y=9),
        step("combine", tool="tool"),
        stud("peg.left"),
    ),
    "a blend's faces": on_plate(
        step("chamfer", "bevel", distance="n", edges={"near": ["a", 0, "b"]}),
        stud({"made_by": "bevel"}),
    ),
    "a shell's rim": on_plate(
        step("shell", "walls", thickness="n", open_face="top"), bevel("walls.top")
    ),
    "an open face's rim": on_plate(
        step("shell", thickness="n", open_face="top", outward=True), bevel("plate.top")
    ),
    "a shell's faces": on_plate(
        step("shell", "walls", thickness="n", open_face="top"),
        stud("walls.left"),
        bevel({"all": [{"made_by": "walls"}, "concave", "parallel_z"]}),
    ),
}

CASES = SKETCHES | SOLIDS | ON_FACES | CHANGES | SELECTORS
