"""What people would use instead. Each is first held to making the shape that we make."""

import itertools
import math
import statistics
import subprocess
import time
import timeit
from contextlib import contextmanager
from pathlib import Path

import build123d as bd
import pytest
import shapely
import trimesh
from harness import api
from shapely import affinity


def median_seconds(work, runs, timer=time.perf_counter):
    return statistics.median(timeit.repeat(work, number=1, repeat=runs, timer=timer))


def quietly(*command):
    subprocess.run(command, check=True, capture_output=True)


def shapely_y():
    """The default Y at 48 chords a circle, with the figures that Shapely can give."""
    width, height, wall, fillet, corner = 16.375, 1.008, 1.2, 1.0, 0.6
    hub = (wall / 2 + height / 2 * math.cos(math.pi / 3)) / math.sin(math.pi / 3)

    def spokes(start, end, thickness):
        box = shapely.box(start, -thickness / 2, end, thickness / 2)
        return [affinity.rotate(box, angle, origin=(0, 0)) for angle in (30, 150, 270)]

    outline = shapely.union_all(spokes(0, hub + width + wall, height + 2 * wall))
    for offset in (fillet, -fillet - corner, corner):
        outline = outline.buffer(offset, quad_segs=12)
    channels = [channel.exterior for channel in spokes(hub, hub + width, height)]
    section = shapely.Polygon(outline.exterior, channels)
    loops = itertools.combinations([outline.exterior, *channels], 2)
    min_wall = min(a.distance(b) for a, b in loops)
    return section.area, section.length, section.bounds, section.centroid, min_wall


def shapely_section(server):
    assert shapely_y()[0] == pytest.approx(server.section("Y").report.section_area_mm2, rel=1e-3)
    return lambda: median_seconds(shapely_y, 500, time.process_time)


def openscad_stl(server, folder):
    def work():
        model = Path(__file__).with_name("y.scad")
        quietly("openscad", "--export-format=binstl", "-o", folder / "y.stl", model)

    work()
    volume = server.member("Y").member.volume_mm3
    assert trimesh.load(folder / "y.stl").volume == pytest.approx(volume, rel=1e-3)
    return lambda: median_seconds(work, 9)


def build123d_step(server, folder):
    """By our own script, which draws the edges directly and so needs no boolean or fillet."""
    ours = server.member("Y", formats=["FORMAT_BUILD123D"])
    script = compile(ours.files[0].data, "y.py", "exec")

    def work():
        names = {"__name__": "y"}
        exec(script, names)
        bd.export_step(names["part"], folder / "y.step", write_pcurves=False)

    work()
    assert bd.import_step(folder / "y.step").volume == pytest.approx(ours.member.volume_mm3)
    return lambda: median_seconds(work, 15)


@contextmanager
def bare_server(program, server, folder):
    """Yields its endpoint and its process. Its reply is a real one, to a request like load's."""
    params = {"strap_width_mm": 18.5, "bundle_count": 2, "wall_mm": 1.6}
    replies = {
        folder / "catalogue": server.stub.ListProfiles(api.ListProfilesRequest()),
        folder / "section": server.section("Y", params),
    }
    for path, reply in replies.items():
        path.write_bytes(reply.SerializeToString())
    command = [program, *replies, str(server.started["rpc_threads"])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f"127.0.0.1:{process.stdout.readline().strip()}", process
        finally:
            process.kill()
