"""Times the analysis with stresses over RPC, against sectionproperties on the coarsest mesh that
is as good."""

import itertools
import statistics
import sys
import time
import timeit

import numpy as np
from harness import Server, api
from peer_analysis import SECTIONS, greatest_stresses, loads_for, on_a_fine_mesh, solved
from shapes import polygon

# These are for J, Iw, the two shear areas, and the greatest von Mises and shear stresses.
ACCURACY = np.array([1e-3, 1e-3, 1e-3, 1e-3, 1e-2, 1e-2])
CHORD_TOLERANCES_MM = (4e-3, 5e-4)
MOST_PIECES = 6000


def figures(peer, loads, stresses):
    von_mises, shear, _ = greatest_stresses(peer, loads, stresses)["default"]
    return np.array([peer.get_j(), peer.get_gamma(), *peer.get_as(), von_mises, shear])


def peer_seconds(built, loads, truth):
    """To get J right, to get everything right, and whether it did. The search itself is free."""
    torsion_alone = None
    for step, tolerance in ((i, t) for i in itertools.count() for t in CHORD_TOLERANCES_MM):
        region, pieces = polygon(built.outline, tolerance), 50 * 1.5**step
        start = time.perf_counter()
        peer = solved(region, pieces)
        peer.calculate_plastic_properties()
        is_right = abs(figures(peer, loads, built.stresses) / truth - 1) < ACCURACY
        seconds = time.perf_counter() - start
        if is_right[0]:
            torsion_alone = torsion_alone or seconds
        if is_right.all() or pieces > MOST_PIECES:
            return torsion_alone, seconds, is_right.all()


def median_seconds(server, request):
    return statistics.median(
        timeit.repeat(lambda: server.stub.BuildSection(request), number=1, repeat=25)
    )


def compare(server, name):
    unloaded = api.BuildSectionRequest(section=SECTIONS[name], analyze=True)
    loads = loads_for(server.stub.BuildSection(unloaded))
    loaded = api.BuildSectionRequest(section=SECTIONS[name], loads=loads)
    built = server.stub.BuildSection(loaded)
    found, stresses = built.analysis, built.stresses
    # This also has Numba compile, before any timing.
    truth = figures(on_a_fine_mesh(built.outline, stresses), loads, stresses)
    ours = [
        found.torsion_constant_mm4,
        found.warping_constant_mm6,
        found.shear_area_x_mm2,
        found.shear_area_y_mm2,
        stresses.max_von_mises_mpa,
        stresses.max_shear_mpa,
    ]
    if (abs(ours / truth - 1) > ACCURACY).any():
        sys.exit(f"{name} is off by {ours / truth - 1}")

    alone, whole = median_seconds(server, unloaded), median_seconds(server, loaded)
    torsion_alone, peer, is_right = peer_seconds(built, loads, truth)
    print(
        f"{name:10}{alone * 1000:8.1f} ms{whole * 1000:8.1f} ms{peer:8.2f} s"
        f"{' ' if is_right else '+'}"
        f"{peer / whole:7.0f}{torsion_alone:10.2f} s{torsion_alone / whole:7.0f}",
        flush=True,
    )


def main():
    print("section      analysis   stresses      peer   ratio     J alone  ratio")
    with Server(sys.argv[1], "--workers=0") as server:
        for name in SECTIONS:
            compare(server, name)
    print("A + marks a peer that is not yet as good on the finest mesh that was tried.")


if __name__ == "__main__":
    main()
