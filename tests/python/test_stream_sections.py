"""`stream_sections`, on the blocking client and on the asyncio one."""

import asyncio
import itertools
import queue
import signal

import mechc
import pytest
from harness import wait_until


def section(i):
    return {"profile": "Y", "params": {"strap_width_mm": 12 + i % 13}}


def check(results):
    """Returns their number, if each is in its place."""
    widths = [result.report.strap_area_mm2 / (3 * 0.508) for result in results]
    assert widths == pytest.approx([12 + i % 13 for i in range(len(widths))])
    return len(widths)


def blocking(endpoint, sections, **options):
    with mechc.Client(endpoint) as client:
        yield from client.stream_sections(sections, **options)


def awaiting(endpoint, sections, **options):
    async def slowly():
        source = iter(sections)
        while (given := await asyncio.to_thread(next, source, None)) is not None:
            yield given

    async def results():
        async with mechc.AsyncClient(endpoint) as client:
            given = sections if isinstance(sections, list) else slowly()
            async for result in client.stream_sections(given, **options):
                yield result

    async def take(stream):
        return await anext(stream, None)

    with asyncio.Runner() as runner:
        stream = results()
        while (result := runner.run(take(stream))) is not None:
            yield result


@pytest.fixture(params=[blocking, awaiting])
def stream(request):
    return request.param


def test_it_takes_a_batchs_options_and_gives_its_results(server, client, stream):
    sections = ["T", {"profile": "Y", "params": {"arm_mm": 1}}, "IPE 300"]
    options = {"include_outlines": True, "analyze": True, "member": {"length_mm": 10}}
    batch = client.batch_build_sections(sections, **options)
    assert list(stream(server.endpoint, sections, **options)) == list(batch.results)
    (drawn,) = stream(server.endpoint, ["T"], formats="dxf")
    assert [file.name for file in drawn.files] == ["t-section.dxf"]
    assert list(stream(server.endpoint, [])) == []


def test_the_sections_may_be_endless(server, stream):
    results = stream(server.endpoint, map(section, itertools.count()))
    assert check(itertools.islice(results, 300)) == 300
    results.close()
    wait_until(lambda: server.metric("mechc_in_flight") == 0)


def test_a_malformed_section_raises_after_the_results_before_it(server, stream):
    results = stream(server.endpoint, [section(0), section(1), {"profil": "Y"}, section(3)])
    assert check(itertools.islice(results, 2)) == 2
    with pytest.raises(mechc.ProfileRejected, match=r"sections\[2\]"):
        next(results)


def test_one_section_is_not_taken_for_many(client):
    with pytest.raises(TypeError, match="must be many"):
        client.stream_sections("Y")


def test_it_goes_on_after_the_server_ends_a_silent_call(start_server, stream):
    """Each section is sent only once the one before has its result."""
    outbox = queue.SimpleQueue()
    with start_server("--workers=0", "--stall-timeout=0.5") as server:
        results, taken = stream(server.endpoint, iter(outbox.get, None)), []
        for i in range(2):
            outbox.put(section(i))
            taken.append(next(results))
            wait_until(lambda i=i: server.metric("mechc_stalled_calls_total") == i + 1)
        outbox.put(None)
        assert check([*taken, *results]) == 2


def test_it_moves_to_another_replica_and_loses_nothing(start_server, stream):
    with start_server("--workers=0") as one, start_server("--workers=0") as other:
        outbox = queue.SimpleQueue()
        results = stream(f"ipv4:{one.endpoint},{other.endpoint}", iter(outbox.get, None))
        outbox.put(section(0))
        first = next(results)
        for i in range(1, 500):
            outbox.put(section(i))
        used = one if one.metric("mechc_streamed_sections_total") else other
        used.process.send_signal(signal.SIGTERM)
        used.process.wait(30)
        for given in (section(500), None):
            outbox.put(given)
        assert check([first, *results]) == 501


@pytest.mark.alone
def test_a_draining_server_is_the_last_resort(start_server, stream):
    with start_server("--workers=0", "--drain-delay=3") as server:
        server.process.send_signal(signal.SIGTERM)
        wait_until(lambda: server.logged("draining"))
        assert check(stream(server.endpoint, [section(0), section(1)])) == 2


def test_a_call_that_gives_no_result_is_an_error(dead_endpoint, stream):
    with pytest.raises((mechc.Unreachable, mechc.TimedOut)):
        next(stream(dead_endpoint, ["Y"], timeout=0.3))
