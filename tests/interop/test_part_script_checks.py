"""The service builds no part that has extras, so the script refuses what the service would."""

import runpy

import pytest
from harness import failure, saved
from intents import cube, entry, hole, intent
from part_cases import SPANDREL, disc

ROW = entry("pattern", target="h", count=2, spacing=6)


def script_volume(server, part, folder):
    built = server.part(part | {"extras": "pass"}, formats=["FORMAT_BUILD123D"])
    return runpy.run_path(saved(built.files[0], folder))["part"].volume


@pytest.mark.parametrize(
    ("modifier", "reason", "words"),
    [
        (hole(4, z=0), "AMBIGUOUS", "start"),
        (hole(4, face="left", depth=5, x=2), "AMBIGUOUS", "start"),
        (hole(4, depth=5, z=-10), "AMBIGUOUS", "no material"),
        (entry("fillet", radius=1, edges={"near": [10, -44.7, 0]}), "OUT_OF_RANGE", "far outside"),
    ],
)
def test_both_refuse(server, modifier, reason, words, tmp_path):
    part = intent(cube(20), modifier)
    assert failure(server.part, part).reason == reason
    with pytest.raises(ValueError, match=words):
        script_volume(server, part, tmp_path)


@pytest.mark.parametrize(
    ("modifiers", "removed"),
    [
        ([hole(4, z=-10)], 20 * disc(4)),
        ([hole(4, id="h", depth=5, z=10), ROW], 10 * disc(4)),
        ([entry("fillet", radius=1, edges={"near": [10, -44.6, 0]})], 20 * SPANDREL),
    ],
)
def test_both_build(server, modifiers, removed, tmp_path):
    part = intent(cube(20), *modifiers)
    volumes = [server.part(part).report.volume_mm3, script_volume(server, part, tmp_path)]
    assert volumes == pytest.approx([8000 - removed] * 2)
