"""Frames for the tests, as JSON."""

import itertools
import json
import random

import grpc
import numpy as np
from google.protobuf import json_format
from harness import ROOT, Error, api

FRAME_EXAMPLES = {
    path.stem: json.loads(path.read_text()) for path in sorted(ROOT.glob("examples/frames/*.json"))
}
BED = {"x": 220, "y": 220, "z": 250}
SQUARE = {"section": {"profile": "Square", "params": {"side_mm": 30}}}
NEWTONS_PER_GRAM = 9.80665e-3


def vector(values):
    return dict(zip("xyz", map(float, values), strict=True))


def array(message):
    return np.array([message.x, message.y, message.z])


def place_of(node):
    return np.array([node.get(f"{axis}_mm", 0) for axis in "xyz"], float)


def properties(area, ixx, iyy, torsion, modulus, shear_modulus):
    names = ("area_mm2", "ixx_mm4", "iyy_mm4", "torsion_constant_mm4")
    return {
        "properties": dict(zip(names, (area, ixx, iyy, torsion), strict=True)),
        "shell_modulus_mpa": modulus,
        "shear_modulus_mpa": shear_modulus,
    }


def frame(nodes, members, section=SQUARE, loads=(), **more):
    """Each node is (x, y, z) and any support. Each member is two ids, as in "ab" or ("a", "b")."""
    return {
        "sections": {"beam": section},
        "nodes": [
            {"id": name, "x_mm": x, "y_mm": y, "z_mm": z, "support": "".join(support)}
            for name, (x, y, z, *support) in nodes.items()
        ],
        "members": [{"start": start, "end": end, "section": "beam"} for start, end in members],
        "loads": list(loads),
        **more,
    }


def force(node, x=0, y=0, z=0):
    return {"node": node, "force_n": vector((x, y, z))}


def stand(section=SQUARE, **more):
    nodes = {"a": (0, 0, 0, "fixed"), "b": (0, 0, 400), "c": (300, 0, 400)}
    return frame(nodes, ["ab", "bc"], section, **({"loads": [force("c", z=-5)]} | more))


def table(support="floor", section=SQUARE, **more):
    plan = {"a": (0, 0), "b": (600, 0), "c": (600, 400), "d": (0, 400)}
    nodes = {name.upper(): (x, y, 0, support) for name, (x, y) in plan.items()}
    nodes |= {name: (x, y, 500) for name, (x, y) in plan.items()}
    return frame(nodes, ["Aa", "Bb", "Cc", "Dd", "ab", "bc", "cd", "da"], section, **more)


def lattice(bays, section, bay_mm=(900, 400, 500), **more):
    """A rack of so many bays along x, y and z. Its feet are pinned, and each top node is loaded."""
    spots = list(itertools.product(*(range(count + 1) for count in bays)))

    def name(spot):
        return ".".join(map(str, spot))

    nodes = {
        name(spot): (*map(float, np.multiply(spot, bay_mm)), "" if spot[2] else "pinned")
        for spot in spots
    }
    members = [
        (name(spot), name(np.add(spot, step)))
        for spot in spots
        for axis, step in enumerate(np.eye(3, dtype=int))
        if spot[axis] < bays[axis] and (spot[2] or axis == 2)
    ]
    rng = random.Random(1)
    loads = [
        force(name(spot), rng.uniform(0, 1), rng.uniform(0, 1), -rng.uniform(20, 60))
        for spot in spots
        if spot[2] == bays[2]
    ]
    return frame(nodes, members, section, loads, **more)


def random_layout(rng, node_count, size=900):
    """Returns nodes and members. Each new node joins one or two earlier ones, so loops close."""
    places = [np.array([rng.uniform(0, size) for _ in "xyz"]) for _ in range(node_count)]
    members = [
        (f"n{earlier}", f"n{new}")[:: rng.choice([1, -1])]
        for new in range(1, node_count)
        for earlier in rng.sample(range(new), min(new, rng.choice([1, 2, 2])))
    ]
    supports = ["fixed", *(rng.choice(["", "", "pinned", "fixed"]) for _ in places[1:])]
    nodes = {f"n{i}": (*map(float, places[i]), supports[i]) for i in range(node_count)}
    return nodes, members


def random_makeable(server, profile, seed=0, node_count=5):
    """Returns a seeded request whose frame closes a loop, and whose joints can be laid out."""
    rng = random.Random(f"{profile} {seed}")
    while True:
        nodes, members = random_layout(rng, node_count)
        params = {"bundle_count": rng.choice([1, 1, 2]), "wall_mm": rng.uniform(1.2, 2)}
        strap = rng.choice(["steel-1/2", "steel-5/8", "pet-1208", "pp-1608"])
        section = {"section": {"profile": profile, "params": params, "strap": strap}}
        clearance = rng.choice([0.1, 0.2, 0.35])
        drawn = frame(nodes, members, section, socket_clearance_mm=clearance)
        for member in drawn["members"]:
            member["roll_deg"] = rng.choice([0, 90, rng.uniform(-180, 180)])
        try:
            server.frame(drawn, bed_mm=BED)
        except grpc.RpcError as failure:
            reasons = {"ANGLE_TOO_SHARP", "MEMBERS_CROSS", "LARGER_THAN_BED", "SIZE_TOO_SMALL"}
            if Error.of(failure).reason not in reasons:
                raise
            continue
        if len(members) >= node_count:
            return {"frame": drawn, "bed_mm": BED}


def streamed(server, request, **fields):
    """Returns the reply of StreamFrame, which may be of any size, and the progress before it."""
    parsed = json_format.ParseDict(request | fields, api.BuildFrameRequest())
    events = list(server.stub.StreamFrame(api.StreamFrameRequest(request=parsed)))
    reply = api.BuildFrameResponse.FromString(b"".join(event.chunk for event in events))
    return reply, [event.progress for event in events if event.HasField("progress")]
