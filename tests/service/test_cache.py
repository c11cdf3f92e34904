"""A worker's cache saves work, and changes no answer."""

import pytest
from conversations import housing
from harness import failure
from intents import box, cube, entry, hole, slow_plate, steps

BALL = entry("sphere", radius=20)


def counts(server):
    return [server.metric("mechc_cache_steps_total", result=each) for each in ("hit", "miss")]


def counted(server, part, **fields):
    before = counts(server)
    server.part(part, **fields)
    return [now - then for now, then in zip(counts(server), before, strict=True)]


def test_only_the_steps_after_the_longest_prefix_are_done_whichever_worker_has_it(start_server):
    with start_server("--workers=3") as server:
        server.workers()
        entries = housing()["steps"]
        assert counted(server, steps(*entries[:20])) == [0, 20]
        for count in range(21, 31):
            assert counted(server, steps(*entries[:count])) == [count - 1, 1]
        assert counted(server, housing(last_diameter=4)) == [29, 1]
        assert counted(server, housing(), formats=["FORMAT_STL"]) == [30, 0]


def test_a_step_is_known_by_its_values_and_not_by_how_they_were_written(start_server):
    def drilled(size):
        return steps(BALL, hole("d"), parameters={"d": size})

    with start_server("--workers=1") as server:
        assert counted(server, steps(entry("sphere", radius="2 cm"), hole(5))) == [0, 2]
        assert counted(server, drilled(5)) == [2, 0]
        assert counted(server, drilled(5), overrides={"d": 6}) == [1, 1]


def test_a_step_is_kept_only_for_parts_whose_flat_pass_ends_at_the_same_place(start_server):
    """The flat pass stops before a hole that a later ball might fill."""
    rounded = cube(20), hole(5), entry("fillet", edges="parallel_z", radius=1)
    with start_server("--workers=1") as server:
        assert [counted(server, steps(*rounded)) for _ in range(2)] == [[0, 1], [1, 0]]
        assert server.metric("mechc_cache_steps_total", result="flat") == 4
        assert counted(server, steps(*rounded, entry("sphere", radius=3, x=10))) == [0, 4]


def test_a_changed_sketch_is_built_again(server):
    def prism(width):
        return steps(
            entry("rectangle", "outline", width=width, height=10),
            entry("extrude", profile="outline", distance=2),
            entry("move", z=1),
        )

    assert [server.part(prism(width)).report.volume_mm3 for width in (5, 6)] == [100, 120]


def test_the_steps_before_a_rejected_one_are_kept(start_server):
    with start_server("--workers=1") as server:
        failure(server.part, steps(BALL, hole(5), entry("fillet", radius=50)))
        assert counted(server, steps(BALL, hole(5), entry("fillet", radius=1))) == [2, 1]


def test_a_step_that_has_no_script_has_none_when_it_comes_from_the_cache(server):
    part = steps(box(40, 20, 6), entry("fillet", edges="parallel_x", radius=3))
    server.part(part)
    assert failure(server.part, part, formats=["FORMAT_BUILD123D"]).reason == "UNSUPPORTED_FORMAT"


def test_the_cache_can_be_turned_off(start_server):
    with start_server("--workers=1", "--worker-cache-percent=0") as server:
        assert [counted(server, steps(BALL)) for _ in range(2)] == [[0, 1], [0, 1]]


def test_the_oldest_steps_give_way_to_the_limit_on_memory(start_server):
    def plate(turn):
        part = slow_plate(9)
        part["features"][0]["params"]["height"] += turn
        return part

    with start_server("--workers=1", "--worker-cache-percent=3") as server:
        if server.is_sanitized():
            pytest.skip("A sanitizer's allocator does not say how much is in use.")
        for turn in range(12):
            server.part(plate(turn))
        assert counted(server, plate(11)) == [3, 0]
        assert counted(server, plate(0)) == [0, 3]
