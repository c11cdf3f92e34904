"""Solves our frames with PyNite. Its y is up, so our x, y and z are its z, x and y."""

import numpy as np
import scipy.linalg
from frames import place_of
from Pynite import FEModel3D

AXES = "ZXY"
COMBO = "Combo 1"


def pynite_model(drawn, figures, cuts=1):
    """`figures` has each section's area, ixx, iyy, ixy, torsion constant, E and G, by name."""
    model, turns = FEModel3D(), {}
    for name, (area, ixx, iyy, ixy, torsion, modulus, shear_modulus) in figures.items():
        (minor, major), ways = np.linalg.eigh([[ixx, -ixy], [-ixy, iyy]])
        turns[name] = np.degrees(np.arctan2(ways[1, 1], ways[0, 1]))
        model.add_section(name, area, minor, major, torsion)
        model.add_material(name, modulus, shear_modulus, 0.3, 0)
    places = {node["id"]: place_of(node) for node in drawn["nodes"]}
    for node in drawn["nodes"]:
        model.add_node(node["id"], *np.roll(places[node["id"]], -1))
        if node["support"]:
            model.def_support(node["id"], *[True] * 3, *[node["support"] == "fixed"] * 3)
    for member in drawn["members"]:
        start, end, section = member["start"], member["end"], member["section"]
        # PyNite cuts a member at each node that lies on it.
        for i, place in enumerate(np.linspace(places[start], places[end], cuts + 1)[1:-1]):
            model.add_node(f"{start}-{end} {i}", *np.roll(place, -1))
        roll = member.get("roll_deg", 0) + turns[section]
        model.add_member(f"{start}-{end}", start, end, section, section, roll)
    for load in drawn["loads"]:
        for ours, theirs in zip("xyz", AXES, strict=True):
            if size := load.get("force_n", {}).get(ours):
                model.add_node_load(load["node"], f"F{theirs}", size)
            if size := load.get("moment_n_mm", {}).get(ours):
                model.add_node_load(load["node"], f"M{theirs}", size)
            if size := load.get("force_n_per_mm", {}).get(ours):
                model.add_member_dist_load(load["member"], f"F{theirs}", size, size)
    return model


def at_nodes(model, drawn, figure):
    """Returns a row for each node. The figure is "D", "R", "RxnF" or "RxnM"."""
    nodes = [model.nodes[node["id"]] for node in drawn["nodes"]]
    return np.array([[getattr(node, figure + axis)[COMBO] for axis in AXES] for node in nodes])


def buckling_factor(model):
    model.analyze_linear()
    names = ("DX", "DY", "DZ", "RX", "RY", "RZ")
    free = sorted(
        6 * node.ID + i
        for node in model.nodes.values()
        for i, name in enumerate(names)
        if not getattr(node, f"support_{name}")
    )
    elastic, geometric = (
        matrix[np.ix_(free, free)]
        for matrix in (
            model.Ke(COMBO, check_stability=False, sparse=False),
            model.Kg(COMBO, sparse=False, first_step=False),
        )
    )
    return 1 / scipy.linalg.eigh(-geometric, elastic, eigvals_only=True)[-1]
