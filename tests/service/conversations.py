"""A part of thirty steps, written as an interactive planner would write it."""

from intents import box, cylinder, entry, hole, steps


def housing(last_diameter=3):
    """Returns a shelled housing with bosses, ribs, vents and holes. Its last step is a hole."""
    corners = [(x, y) for x in (-45, 45) for y in (-25, 25)]
    entries = [
        box(120, 80, 30, id="case", z=15),
        entry("fillet", edges="parallel_z", radius=8),
        entry("fillet", edges="bottom", radius=4),
        entry("shell", "hollow", thickness=2, open_face="top"),
    ]
    for i, (x, y) in enumerate(corners):
        entries += [
            cylinder(10, 20, id=f"boss{i}", x=x, y=y, z=1, centered=False),
            entry("fillet", radius=1.5, edges={"near": [x + 5, y, 2]}),
            hole(4, on=f"boss{i}.top", depth=12),
            entry("chamfer", distance=0.5, edges={"near": [x + 2, y, 21]}),
        ]
    for x in (-20, 0, 20):
        entries += [box(2, 78, 8, x=x, z=5), box(10, 6, 4, x=x, y=39, z=20, op="cut")]
    entries += [
        cylinder(12, 6, axis="x", x=59, z=15, op="cut"),
        box(6, 14, 8, x=-59, z=15, op="cut"),
        hole(3, x=10, y=0),
        hole(last_diameter, x=-10, y=0),
    ]
    return steps(*entries)
