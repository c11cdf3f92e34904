"""Seeded fillets, chamfers and shells that the CAD kernel finds hard, each with its volume.

A kind is a function that draws one case. About half of the blends are at their geometric limit.
"""

import random
from dataclasses import dataclass
from math import acos, asin, atan2, cos, hypot, pi, sin, sqrt, tan, tau

import numpy as np
import shapely
from intents import box, cylinder, entry, hole, steps, turn
from scipy.integrate import quad
from scipy.spatial.transform import Rotation

SIZE_NAMES = {"fillet": "radius", "chamfer": "distance", "shell": "thickness"}


@dataclass
class Case:
    """The step takes the edges at some points, or those of the faces at others, or else all."""

    sharp: tuple
    kind: str
    size: float
    volume: float
    edges: tuple = ()
    faces: tuple = ()
    is_limit: bool = False
    is_exact: bool = True  # Its true surfaces are planes, cylinders, cones, spheres and tori.

    def turned(self, chance):
        axis = np.array([chance.uniform(-1, 1) for _ in range(3)])
        angle_deg = chance.uniform(10, 170)
        turning = Rotation.from_rotvec(axis / np.linalg.norm(axis) * angle_deg, degrees=True)
        self.sharp = (*self.sharp, entry("move", rotate=turn(axis.tolist(), angle_deg)))
        self.edges = tuple(turning.apply(point).tolist() for point in self.edges)
        self.faces = tuple(turning.apply(point).tolist() for point in self.faces)
        return self

    def intent(self, size=None):
        edges, faces = ([{"near": list(at)} for at in each] for each in (self.edges, self.faces))
        if self.kind == "shell":
            where = {"open_face": faces or "none"}
        else:
            where = {"edges": edges or ({"of": faces} if faces else "all")}
        sized = {SIZE_NAMES[self.kind]: size or self.size}
        return steps(*self.sharp, entry(self.kind, **sized, **where))


class Draw(random.Random):
    def length(self, least, most):
        return round(self.uniform(least, most), 1)

    def blend(self, limit):
        """Returns a kind, and a size that is the limit or a little under it."""
        size = limit if self.random() < 0.6 else round(limit * self.uniform(0.4, 0.99), 2)
        return self.choice(["fillet", "chamfer"]), size


def spandrel(kind, size):
    """Returns the integrals of a square edge's inset, and of its square, over the blend's depth."""
    shares = (1 / 2, 1 / 3) if kind == "chamfer" else (1 - pi / 4, 5 / 3 - pi / 2)
    return shares[0] * size**2, shares[1] * size**3


def rim(kind, size, perimeter, corners):
    """Returns what a blend takes from the rim of a prism. `corners` is pi for a smooth outline,
    minus pi for a hole, and otherwise the sum of the tangents of half of each turn."""
    area, moment = spandrel(kind, size)
    return perimeter * area - corners * moment


def over_depth(kind, size, area_at):
    """Integrates a function of the inset over a blend's depth."""
    if kind == "chamfer":
        return quad(area_at, 0, size, epsabs=1e-6, limit=200)[0]
    return quad(
        lambda a: area_at(size * (1 - cos(a))) * size * cos(a), 0, pi / 2, epsabs=1e-6, limit=200
    )[0]


def block(*sizes, **rest):
    return box(*sizes, centered=False, **rest)


def rod(radius, height, **rest):
    return cylinder(2 * radius, height, centered=False, **rest)


def extruded(distance, kind, **params):
    return entry(kind, "s", **params), entry("extrude", profile="s", distance=distance)


def full_round(draw):
    length, width, height = draw.length(20, 80), draw.length(12, 30), draw.length(2, 12)
    kind, size = draw.blend(height / 2)
    sides = draw.choice([[0], [0, width]])
    edges = [(length / 2, y, z) for y in sides for z in (0, height)]
    volume = length * (width * height - len(edges) * spandrel(kind, size)[0])
    sharp = (block(length, width, height),)
    return Case(sharp, kind, size, volume, edges, is_limit=size == height / 2)


def blended_box(sides, kind, size):
    a, b, c = (each - 2 * size for each in sides)
    volume = a * b * c + 2 * (a * b + b * c + c * a) * size
    if kind == "fillet":
        return volume + pi * size**2 * (a + b + c) + 4 / 3 * pi * size**3
    return volume + 2 * size**2 * (a + b + c) + 4 / 3 * size**3


def all_edges_of_a_box(draw):
    least = draw.length(4, 20)
    sizes = [least, *(draw.choice([least, draw.length(21, 50)]) for _ in range(2))]
    draw.shuffle(sizes)
    kind, size = draw.blend(least / 2)
    volume = blended_box(sizes, kind, size)
    return Case((block(*sizes),), kind, size, volume, is_limit=size == least / 2)


def all_edges_of_a_plate(draw):
    """With every corner rounded, each slice is the outline's plain offset."""
    height, arm = draw.length(3, 8), draw.length(12, 20)
    far = arm + draw.length(12, 30)
    points = draw.choice(
        [
            [(0, 0), (far, 0), (far, arm), (arm, arm), (arm, far), (0, far)],
            [(0, 0), (2 * far, 0), (far * draw.uniform(0.5, 1.5), 2 * far)],
            [(far * cos(i * pi / 3), far * sin(i * pi / 3)) for i in range(6)],
        ]
    )
    size = draw.blend(height / 2)[1]
    outline = shapely.Polygon(points)
    ways = [atan2(*side[::-1]) for side in np.roll(points, -1, axis=0) - np.array(points)]
    halves = [((way - ways[i - 1] + pi) % tau - pi) / 2 for i, way in enumerate(ways)]
    area = outline.area - size**2 * sum(tan(half) - half for half in halves)
    perimeter = outline.length - 2 * size * sum(abs(tan(half) - half) for half in halves)
    volume = area * height - 2 * rim("fillet", size, perimeter, pi)
    sharp = extruded(height, "polygon", points=[list(point) for point in points])
    return Case(sharp, "fillet", size, volume, is_limit=size == height / 2)


def ends_of_a_rod(draw):
    radius = draw.length(3, 15)
    height = draw.choice([2 * radius, draw.length(2, 6), draw.length(31, 50)])
    limit = min(radius, height / 2)
    kind, size = draw.blend(limit)
    volume = pi * radius**2 * height - 2 * rim(kind, size, tau * radius, pi)
    return Case((rod(radius, height),), kind, size, volume, is_limit=size == limit)


def rim_of_a_cup(draw):
    wall, height, corner = draw.length(1, 4), draw.length(15, 40), draw.choice([0, 6, 15])
    width = 30 if corner == 15 else draw.length(20, 60)
    kind, size = draw.blend(wall / 2)
    corners = pi if corner else 4
    area = width * 30 - (4 - pi) * corner**2
    perimeter = 2 * (width + 30) - (8 - tau) * corner
    cavity = (area - perimeter * wall + corners * wall**2) * (height - wall)
    rims = rim(kind, size, perimeter, corners)
    rims += rim(kind, size, perimeter - 2 * corners * wall, -corners)
    outline = {"width": width, "height": 30, "corner_radius": corner}
    sharp = (
        *((rod(15, height),) if corner == 15 else extruded(height, "rectangle", **outline)),
        entry("shell", thickness=wall, open_face="top"),
    )
    faces = [(0, 15 - wall / 2, height)]
    return Case(sharp, kind, size, area * height - cavity - rims, (), faces, size == wall / 2)


def as_tall_as_its_wall(draw):
    length, width, height = draw.length(25, 60), draw.length(25, 40), draw.length(2, 10)
    kind, size = draw.blend(height)
    edges = [(length / 2, 0, height), (0, width / 2, height)][: draw.choice([1, 2])]
    taken = rim(kind, size, length + width * (len(edges) - 1), len(edges) - 1)
    sharp = (block(length, width, height),)
    return Case(sharp, kind, size, length * width * height - taken, edges, is_limit=size == height)


def floor_of_a_pocket(draw):
    half, depth = draw.length(2, 8), draw.length(3, 12)
    kind, size = draw.blend(min(half, depth))
    tool, area, perimeter, corners = draw.choice(
        [
            (("circle", {"radius": half}), pi * half**2, tau * half, pi),
            (("rectangle", {"width": 30, "height": 2 * half}), 60 * half, 60 + 4 * half, 4),
            (
                ("slot", {"length": 20 + 2 * half, "width": 2 * half}),
                40 * half + pi * half**2,
                40 + tau * half,
                pi,
            ),
        ]
    )
    sharp = (
        box(50, 30, 20, z=depth - 10),
        entry(tool[0], "s", **tool[1]),
        entry("extrude", profile="s", distance=depth, op="cut"),
    )
    volume = 30000 - area * depth + rim(kind, size, perimeter, corners)
    return Case(sharp, kind, size, volume, (), [(0, 0, 0)], size == half)


def holes_whose_blends_overlap(draw):
    radius, web = draw.length(2, 5), draw.length(0.5, 3)
    apart = 2 * radius + web
    kind, size = draw.blend(3)[0], round(web / 2 + draw.uniform(0, 1.5), 2)

    def both(inset):
        wide = radius + inset
        half = acos(min(1, apart / 2 / wide))
        return 2 * wide**2 * (pi - half + sin(half) * cos(half))

    volume = 50 * 30 * 6 - (6 - size) * both(0) - over_depth(kind, size, both)
    places = (-apart / 2, apart / 2)
    sharp = (box(50, 30, 6), *(hole(2 * radius, x=x, y=0) for x in places))
    return Case(sharp, kind, size, volume, [(x, radius, 3) for x in places])


def rim_whose_short_sides_vanish(draw):
    """The outline is a wheel with narrow teeth, or a plate with its corners clipped."""
    count, reach = draw.randint(5, 9), draw.length(14, 25)
    tip = draw.uniform(0.01, 0.04)
    tooth = [(0.7, -0.2), (1, -tip), (1, tip), (0.7, 0.2)]
    spokes = [(reach * far, by + tau * i / count) for i in range(count) for far, by in tooth]
    clip = draw.length(0.3, 1)
    quarter = [(reach, 10 - clip), (reach - clip, 10)]
    half = [*quarter, *((-x, y) for x, y in quarter[::-1])]
    points = draw.choice(
        [
            [[far * cos(by), far * sin(by)] for far, by in spokes],
            [[sign * x, sign * y] for sign in (1, -1) for x, y in half],
        ]
    )
    kind, size = draw.blend(1)[0], draw.length(1.2, 2.4)
    outline = shapely.Polygon(points)

    def area(inset):
        return outline.buffer(-inset, join_style="mitre", mitre_limit=100).area

    volume = outline.area * (8 - size) + over_depth(kind, size, area)
    return Case(extruded(8, "polygon", points=points), kind, size, volume, (), [(0, 0, 8)])


def rim_round_tight_corners(draw):
    """The blend is wider than the outline's corners, so the arcs vanish part of the way up."""
    width, corner = draw.length(20, 50), draw.length(0.5, 2)
    kind, size = draw.blend(1)[0], draw.choice([corner, corner + draw.length(0.2, 3)])

    def area(inset):
        return (width - 2 * inset) * (20 - 2 * inset) - (4 - pi) * max(corner - inset, 0) ** 2

    volume = area(0) * (8 - size) + over_depth(kind, size, area)
    sharp = extruded(8, "rectangle", width=width, height=20, corner_radius=corner)
    return Case(sharp, kind, size, volume, (), [(0, 0, 8)], is_exact=size == corner)


def boss_on_a_lever(draw):
    """The blend reaches the arm's sides, or the boss's top."""
    radius, height = draw.length(4, 10), draw.length(3, 12)
    kind, size = draw.blend(min(height, 4))
    width = 2 * (radius + size)
    volume = 70 * width * 6 + pi * radius**2 * height + rim(kind, size, tau * radius, -pi)
    sharp = (box(70, width, 6, z=-3), rod(radius, height, x=15))
    return Case(sharp, kind, size, volume, [(15, radius, 0)])


def boss_as_wide_as_its_lever(draw):
    """The blend runs out where the boss is tangent to the arm's sides."""
    radius, height = draw.length(5, 12), draw.length(5, 12)
    kind, size = draw.blend(4)

    def beside(inset):
        wide = radius + inset
        return (
            radius * sqrt(wide**2 - radius**2) + wide**2 * asin(radius / wide) - pi / 2 * radius**2
        )

    volume = (80 * radius + pi / 2 * radius**2) * 6 + pi * radius**2 * height
    sharp = (box(40, 2 * radius, 6, x=20, z=-3), rod(radius, height + 6, z=-6))
    return Case(sharp, kind, size, volume + over_depth(kind, size, beside), [(radius, 0, 0)])


def mouth_of_a_cross_hole(draw):
    """What the ball leaves is summed in polar coordinates about its centre, along its path."""
    radius = draw.length(8, 20)
    bore, size = round(radius * draw.uniform(0.2, 0.55), 1), draw.length(0.4, 1.5)
    count = 600
    turns = (np.arange(count) + 0.5) * tau / count
    x, z = (bore + size) * np.cos(turns), (bore + size) * np.sin(turns)
    centres = np.stack([x, np.sqrt((radius - size) ** 2 - x**2), z], axis=1)
    before, after = centres - np.roll(centres, 1, 0), np.roll(centres, -1, 0) - centres
    strides = np.linalg.norm(before + after, axis=1) / 2
    bends = after / np.linalg.norm(after, axis=1)[:, None]
    bends -= before / np.linalg.norm(before, axis=1)[:, None]
    outward, inward = centres * [1, 1, 0] / (radius - size), -centres * [1, 0, 1] / (bore + size)
    angles = np.arccos((outward * inward).sum(axis=1))

    def reach(ways, axes, wall, sign):
        start, way = centres * axes, ways * axes
        a, b = (way**2).sum(axis=1), (start * way).sum(axis=1)
        square = b**2 - a * ((start**2).sum(axis=1) - wall**2)
        found = (sign * np.sqrt(np.abs(square)) - b) / a
        return np.where((square > 0) & (found > 0), found, np.inf)

    taken = 0
    for share in (np.arange(count) + 0.5) / count:
        weights = np.sin([(1 - share) * angles, share * angles]) / np.sin(angles)
        ways = outward * weights[0][:, None] + inward * weights[1][:, None]
        far = np.minimum(reach(ways, [1, 1, 0], radius, 1), reach(ways, [1, 0, 1], bore, -1))
        slices = strides * (far**2 - size**2) / 2 - (bends * ways).sum(1) * (far**3 - size**3) / 3
        taken += slices @ angles / count
    drilled = quad(lambda x: 4 * sqrt((bore**2 - x**2) * (radius**2 - x**2)), -bore, bore)[0]
    sharp = (cylinder(2 * radius, 3 * radius), hole(2 * bore, axis="y", x=0, z=0))
    volume = 3 * pi * radius**3 - drilled - taken
    return Case(sharp, "fillet", size, volume, [(0, radius, bore)], is_exact=False)


def shell_of_part_of_a_sphere(draw):
    radius, wall = draw.length(10, 30), draw.length(0.8, 3)
    cut = draw.choice([0, round(radius * draw.uniform(-0.5, 0.5), 1)])
    axis = draw.choice(np.vstack([np.eye(3), -np.eye(3)]).tolist())
    centre = dict(zip("xyz", (each * (cut + 50) for each in axis), strict=True))
    sharp = (entry("sphere", radius=radius), box(100, 100, 100, op="intersect", **centre))

    def cap(of):
        return pi * (of - cut) ** 2 * (2 * of + cut) / 3

    volume = cap(radius) - cap(radius - wall)
    return Case(sharp, "shell", wall, volume, (), [[each * cut for each in axis]])


def shell_with_a_narrow_tab(draw):
    wall, height, reach = draw.length(1, 3), draw.length(10, 25), draw.length(4, 15)
    half = round(wall * draw.choice([1, draw.uniform(0.3, 0.95)]), 2)
    side = [[0, -15], [40, -15], [40, -half], [40 + reach, -half]]
    points = [*side, *([x, -y] for x, y in side[::-1])]
    faces = draw.choice([[], [(20, 0, height)], [(20, 0, 0), (20, 0, height)]])
    cavity = (40 - 2 * wall) * (30 - 2 * wall) * (height - wall * (2 - len(faces)))
    volume = (1200 + 2 * half * reach) * height - cavity
    return Case(extruded(height, "polygon", points=points), "shell", wall, volume, (), faces)


def hollow_loft_volume(supports, height, wall):
    """A convex section whose support function is h has the area of (h^2 - h'^2) / 2 over a turn.
    `supports` gives h and h' of the two ends, which are symmetric in both axes."""
    nodes, weights = np.polynomial.legendre.leggauss(40)
    bottom, top = supports((nodes + 1) * pi / 4)
    slope = (top - bottom) / height
    secant = np.hypot(1, slope[0])
    inset = np.array([secant, slope[0] * slope[1] / secant])

    def volume(depth):
        def area(z):
            reach, rate = bottom + z * slope - depth * inset
            return pi / 2 * weights @ (reach**2 - rate**2)

        return (height - depth) / 6 * (area(depth) + 4 * area((depth + height) / 2) + area(height))

    return volume(0) - volume(wall)


def tub_volume(bottom, top, height, wall):
    """Each end is a rounded rectangle's width, height and corner radius."""

    def support(turns, width, depth, radius):
        x, y = width / 2 - radius, depth / 2 - radius
        return np.array(
            [x * np.cos(turns) + y * np.sin(turns) + radius, y * np.cos(turns) - x * np.sin(turns)]
        )

    return hollow_loft_volume(
        lambda turns: [support(turns, *end) for end in (bottom, top)], height, wall
    )


def shell_of_a_loft(draw):
    """Its ends are slots or rounded rectangles. Corners that grow evenly are right cones."""
    width, depth, height = draw.length(40, 70), draw.length(20, 35), draw.length(20, 40)
    wall, growth = draw.length(1, 3), draw.choice([-1, 1]) * draw.length(2, 6)
    is_slot, is_even = draw.random() < 0.5, draw.random() < 0.5
    corner = depth / 2 if is_slot else draw.length(7, 9)
    wider = width + (growth if is_even else draw.length(-8, 15))
    ends = (width, depth, corner), (wider, depth + growth, corner + growth / 2)
    sketches = [
        entry("slot", name, length=end[0], width=end[1], offset=z)
        if is_slot
        else entry("rectangle", name, width=end[0], height=end[1], corner_radius=end[2], offset=z)
        for name, end, z in zip("ab", ends, (0, height), strict=True)
    ]
    sharp = (*sketches, entry("loft", sections=["a", "b"], ruled=True))
    volume = tub_volume(*ends, height, wall)
    return Case(sharp, "shell", wall, volume, (), [(0, 0, height)], is_exact=is_even)


def ellipse_perimeter(long, short):
    turns = np.linspace(0, tau, 1000, endpoint=False)
    return tau * np.hypot(long * np.sin(turns), short * np.cos(turns)).mean()


def shell_of_an_oval(draw):
    """It is an elliptic prism, or a leaning cylinder. Its offset's area is by Steiner's formula."""
    long, height, wall = draw.length(15, 30), draw.length(20, 40), draw.length(0.8, 2.5)
    shift = draw.choice([0, draw.length(5, 20)])
    lean = height / hypot(shift, height)
    short = long * lean if shift else draw.length(10, 14)
    sharp = extruded(height, "ellipse", width=2 * long, height=2 * short)
    if shift:
        ends = (
            entry("circle", "a", radius=long),
            entry("circle", "b", radius=long, u=shift, offset=height),
        )
        sharp = (*ends, entry("loft", sections=["a", "b"], ruled=True))
    area = pi * long * short
    bore = area - ellipse_perimeter(long, short) * wall + pi * wall**2
    volume = (area * height - bore * (height - wall)) / lean
    return Case(sharp, "shell", wall, volume, (), [(shift, 0, height)], is_exact=False)


def shell_of_a_stepped_bottle(draw):
    """Its neck may be too thin to be hollow."""
    radius, neck, wall = draw.length(12, 25), draw.length(1, 6), draw.length(1, 3)
    sharp = (rod(radius, 30), rod(neck, 45))
    inner = (radius - wall) ** 2 * (30 - wall) + max(neck - wall, 0) ** 2 * 15
    volume = pi * (radius**2 * 30 + neck**2 * 15 - inner)
    return Case(sharp, "shell", wall, volume, (), [(0, 0, 0)])


def perforated_and_blended(holes_per_side, kind, size, edges):
    """Returns a plate of holes and its volume. The edges are the holes' upper "rims", or those of
    the "top" face, or "all"."""
    side, count, first = 10 * holes_per_side + 10, holes_per_side**2, 5 - 5 * holes_per_side
    chosen = {"between": ["plate.top", {"not": {"made_by": "plate"}}]} if edges == "rims" else edges
    part = steps(
        box(side, side, 5, id="plate"),
        hole(5, id="hole", x=first, y=first),
        entry("pattern", "row", of=["hole"], count=holes_per_side, spacing=10),
        entry("pattern", "grid", of=["row"], count=holes_per_side, spacing=10, axis="y"),
        entry(kind, edges=chosen, **{SIZE_NAMES[kind]: size}),
    )
    plate = {
        "rims": 5 * side**2,
        "top": 5 * side**2 - rim(kind, size, 4 * side, 4),
        "all": blended_box((side, side, 5), kind, size),
    }[edges]
    bore = pi * 2.5**2 * 5 + rim(kind, size, 5 * pi, -pi) * (2 if edges == "all" else 1)
    return part, plate - count * bore


KINDS = {
    kind.__name__: kind
    for kind in (
        full_round,
        all_edges_of_a_box,
        all_edges_of_a_plate,
        ends_of_a_rod,
        rim_of_a_cup,
        as_tall_as_its_wall,
        floor_of_a_pocket,
        holes_whose_blends_overlap,
        rim_whose_short_sides_vanish,
        rim_round_tight_corners,
        boss_on_a_lever,
        boss_as_wide_as_its_lever,
        mouth_of_a_cross_hole,
        shell_of_part_of_a_sphere,
        shell_with_a_narrow_tab,
        shell_of_a_loft,
        shell_of_an_oval,
        shell_of_a_stepped_bottle,
    )
}


def draw_case(name, seed):
    """Every other case is turned about a slanted axis."""
    draw = Draw(f"{name} {seed}")
    case = KINDS[name](draw)
    return case.turned(draw) if seed % 2 else case
