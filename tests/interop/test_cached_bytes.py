"""A part that is built up step by step has the bytes of one that is built with no cache."""

import grpc
import pytest
from conversations import housing
from intents import EXAMPLES, cube, entry, hole, steps
from random_intents import random_features, random_steps
from random_shapes import random_shapes

OUTPUTS = {"formats": ["FORMAT_STEP", "FORMAT_3MF"], "include_mesh": True}


@pytest.fixture(scope="module")
def servers(start_server):
    with (
        start_server("--workers=1") as warm,
        start_server("--workers=1", "--worker-cache-percent=0") as cold,
    ):
        yield warm, cold


def answer(server, part):
    try:
        return server.part(part, **OUTPUTS).SerializeToString(deterministic=True)
    except grpc.RpcError as error:
        return error.details()


def check_same(servers, part):
    """Each shorter part is written and meshed too, which must leave the cache as it was."""
    warm, cold = servers
    key = "steps" if part.get("steps") else "modifiers"
    for count in range(len(part.get(key, [])))[-3:]:
        answer(warm, part | {key: part[key][:count], "expect": None})
    expected = answer(cold, part)
    assert answer(warm, part) == expected
    misses = warm.metric("mechc_cache_steps_total", result="miss")
    assert answer(warm, part) == expected
    assert (
        isinstance(expected, str) or warm.metric("mechc_cache_steps_total", result="miss") == misses
    )


def test_a_later_pattern_excuses_an_idle_step_in_a_finished_batch(servers):
    idle = cube(20), cube(4, id="peg"), hole(2, x=7, y=7)
    copied = steps(*idle, entry("pattern", of="peg", at=[[10, 0, 0]]))
    warm, _ = servers
    assert [len(warm.part(each).warnings) for each in (steps(*idle), copied, steps(*idle))] == [
        1,
        0,
        1,
    ]


def test_the_housing(servers):
    check_same(servers, housing())


@pytest.mark.parametrize("name", list(EXAMPLES)[::3])
def test_examples(servers, name):
    check_same(servers, EXAMPLES[name])


@pytest.mark.parametrize("draw", [random_features, random_steps, random_shapes])
def test_random_parts(servers, draw, request):
    for seed in range(request.config.getoption("--random-intents") // 5):
        check_same(servers, draw(seed))
