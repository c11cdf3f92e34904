"""mechc load, against the real server and against a go-between that watches, delays or lies."""

import itertools
import json
import re
import threading
from collections import Counter

import grpc
import pytest
from harness import ALL_PROFILES, ROOT, Load, load, wait_until
from relay import go_between, refuse

KINDS = ["section", "member", "batch", "analysis", "stl", "step", "part", "frame"]


def refuse_every_other():
    turns = iter(range(10**6))
    return lambda reply, context: next(turns) % 2 or refuse(reply, context)


def load_with_first_call_held(programs, server, *flags, until=lambda progress: "s: " in progress):
    """Returns the report and the requests. By default, any line of progress frees the call."""
    turns, is_freed = itertools.count(), threading.Event()
    with (
        go_between(server, lambda *_: next(turns) or is_freed.wait(60)) as holder,
        Load(programs, holder.endpoint, *flags) as run,
    ):
        wait_until(lambda: until(run.progress()))
        is_freed.set()
        return run.report(), holder.requests


def test_every_kind_is_good_and_the_counts_are_the_servers_own(programs, start_server):
    mix = "--mix=section=9,member=3,batch,analysis=0.5,stl=2,step,part,frame=0.5", "--batch-size=20"
    flags = "--calls=501", "--connections=3", "--concurrency=8", "--rejections=30%", "--check=100"
    with start_server() as server:
        report = load(programs, server.endpoint, *mix, *flags)
        handled = {
            code: server.metric("grpc_server_handled_total", grpc_code=code)
            for code in ("OK", "InvalidArgument")
        }
    assert [report[key] for key in ("calls", "checked", "failed", "wrong")] == [501, 501, 0, 0]
    # It asked for the catalogue too.
    assert report["statuses"] == {
        "OK": handled["OK"] - 1,
        "INVALID_ARGUMENT": handled["InvalidArgument"],
    }
    assert {(row["kind"], row["status"]) for row in report["outcomes"]} == {
        (kind, status) for kind in KINDS for status in ("OK", "INVALID_ARGUMENT")
    } - {("batch", "INVALID_ARGUMENT")}
    each = {"batch": 20, "part": 0, "frame": 0}
    sections = sum(row["calls"] * each.get(row["kind"], 1) for row in report["outcomes"])
    assert report["sections_per_second"] == pytest.approx(sections / report["seconds"])
    assert report["good_calls_per_second"] == pytest.approx(501 / report["seconds"])
    assert list(report["latency_ms"]) == ["p50", "p90", "p99", "p99_9", "max"]
    assert sorted(report["latency_ms"].values()) == list(report["latency_ms"].values())
    assert report["passed"]


def test_every_section_that_it_draws_ends_as_it_expects(programs, server):
    flags = "--mix=batch", "--calls=100", "--concurrency=2", "--rejections=10", "--check=100"
    report = load(programs, server.endpoint, *flags)
    assert (report["sections"], report["missed"]) == (50000, [])


def test_requests_are_fresh_and_follow_the_seed_and_the_weights(programs, server):
    def sections(*flags):
        with go_between(server) as watcher:
            load(programs, watcher.endpoint, "--mix=batch", "--calls=2", "--concurrency=1", *flags)
        return [section for request in watcher.requests for section in request.sections]

    def widths(drawn):
        return {section.params["strap_width_mm"] for section in drawn}

    first = sections("--seed=7")
    assert len(widths(first)) == 1000
    assert {section.profile for section in first} == set(ALL_PROFILES)
    assert sections("--seed=7") == first
    assert not widths(sections("--seed=8")) & widths(first)
    counts = Counter(each.profile for each in sections("--profiles= three_FIN = 3 , y,t=0"))
    assert counts == pytest.approx({"Three-Fin": 750, "Y": 250}, abs=55)  # Four sigmas.


def test_connections_are_separate_and_no_two_ask_the_same(programs, server):
    with go_between(server) as watcher:
        load(programs, watcher.endpoint, "--calls=60", "--connections=5")
    assert len(watcher.peers) == 5
    assert len({request.section.params["wall_mm"] for request in watcher.requests}) == 60


def test_at_a_fixed_rate_a_call_is_timed_from_when_it_was_due(programs, server):
    # All are due by 190 ms, and none ends before the first line of progress, which comes at 1 s.
    flags = "--rate=100", "--calls=20", "--concurrency=1", "--max-p50=800ms"
    report, _ = load_with_first_call_held(programs, server, *flags)
    assert report["statuses"] == {"OK": 20}
    (missed,) = report["missed"]
    assert "over --max-p50" in missed


def test_a_fixed_rate_makes_every_call_of_its_duration_but_counts_no_warm_up(programs, server):
    with go_between(server) as watcher:
        flags = "--rate=100", "--duration=500ms", "--warm-up=0.2", "--connections=2"
        report = load(programs, watcher.endpoint, *flags)
    assert (report["calls"], len(watcher.requests)) == (50, 70)
    assert report["seconds"] == 0.5


def test_a_call_that_ends_late_does_not_thin_the_rate(programs, server):
    flags = "--duration=0.5", "--concurrency=2"
    report, requests = load_with_first_call_held(programs, server, *flags)
    assert report["statuses"] == {"OK": len(requests)}
    # All ended in time but that one, and perhaps the last of the others.
    assert report["calls"] - report["good_calls_per_second"] * 0.5 in (1, 2)


def test_calls_that_could_not_be_sent_are_failures(programs, server):
    def has_given_up_on_the_rest(progress):
        return sum(map(int, re.findall(r"(\d+) not", progress))) == 49

    flags = "--rate=100", "--duration=0.5", "--concurrency=1"
    report, requests = load_with_first_call_held(
        programs, server, *flags, until=has_given_up_on_the_rest
    )
    assert (report["statuses"], report["failed"]) == ({"OK": 1, "NOT_SENT": 49}, 49)
    assert len(requests) == 1


def scale(message, field):
    setattr(message, field, getattr(message, field) * 1.001)


def cut_short(reply):
    reply.files[0].data = reply.files[0].data[: len(reply.files[0].data) * 3 // 4]


@pytest.mark.parametrize(
    ("kind", "lie", "said"),
    [
        ("section", lambda r: scale(r.report, "section_area_mm2"), "section_area_mm2 is"),
        ("section", lambda r: scale(r.report, "strap_area_mm2"), "strap_area_mm2 is"),
        ("section", lambda r: r.outline.loops[0].x_mm.pop(), "differ in size"),
        ("section", lambda r: r.resolved.Clear(), "another profile"),
        ("section", lambda r: r.Clear(), "not one body"),
        ("analysis", lambda r: r.analysis.Clear(), "torsion_constant_mm4"),
        ("member", lambda r: scale(r.member, "volume_mm3"), "volume_mm3 is"),
        ("batch", lambda r: r.results.pop(), "a result for each"),
        ("batch", lambda r: r.results.reverse(), "strap_area_mm2 is"),
        ("stl", cut_short, "the STL's volume"),
        ("stl", lambda r: r.files.pop(), "not one file"),
        ("step", cut_short, "not whole"),
        ("part", lambda r: scale(r.report, "volume_mm3"), "volume_mm3 is"),
        ("frame", lambda r: r.pieces.pop(), "the support's reaction is"),
    ],
)
def test_a_wrong_reply_fails_the_run(programs, server, kind, lie, said):
    with go_between(server, lambda reply, _: lie(reply)) as liar:
        report = load(programs, liar.endpoint, f"--mix={kind}", "--calls=1")
    (row,) = report["outcomes"]
    assert (row["verdict"], report["missed"]) == ("wrong", ["1 call had a wrong reply"])
    assert said in row["example"]
    assert "; asked: " in row["example"]


def test_a_rejection_must_be_meant_and_must_name_its_flaw(programs, server):
    def reject(reply, context):
        context.abort(grpc.StatusCode.INVALID_ARGUMENT, "no")

    with go_between(server, reject) as liar:
        unmeant = load(programs, liar.endpoint, "--calls=3", "--check=0")
        unnamed = load(programs, liar.endpoint, "--calls=3", "--check=100", "--rejections=100")
    assert (unmeant["wrong"], unnamed["wrong"]) == (3, 3)


def test_failures_are_counted_by_status_and_reason(programs, start_server):
    with start_server("--workers=0") as server:
        workerless = load(programs, server.endpoint, "--mix=section,part", "--calls=60")
    with start_server("--job-threads=1", "--job-queue=1") as server:
        crowded = load(programs, server.endpoint, "--mix=analysis", "--calls=200")
    for report, expected in [
        (workerless, ("part", "UNAVAILABLE", "NO_WORKER")),
        (crowded, ("analysis", "RESOURCE_EXHAUSTED", "OVERLOADED")),
    ]:
        failures = [row for row in report["outcomes"] if row["verdict"] == "failed"]
        assert [(row["kind"], row["status"], row["reason"]) for row in failures] == [expected]
        assert report["failed"] == failures[0]["calls"]


@pytest.mark.parametrize(
    ("threshold", "complaint"),
    [
        ([], None),
        (["--max-failed=50%", "--min-rate=0.1", "--max-p50=1m", "--max-p99.9=60000"], None),
        (["--max-failed=49"], "5 of 10 calls failed, over --max-failed 49%"),
        (["--min-rate=1e6"], "is under --min-rate 1000000"),
        (["--max-p50=1us"], "over --max-p50 0.001ms"),
        (["--max-p99.9=0.002"], "over --max-p99.9 0.002ms"),
    ],
)
def test_thresholds_set_the_exit_code(mechc, server, threshold, complaint):
    with go_between(server, refuse_every_other()) as flaky:
        result = mechc("load", "--endpoint", flaky.endpoint, "--calls=10", *threshold)
    assert result.returncode == (1 if complaint else 0)
    assert (complaint or "") in result.stderr
    assert "section  UNAVAILABLE  not today" in result.stdout


def test_a_run_with_no_good_call_fails(programs, server):
    with go_between(server, refuse) as dead:
        assert load(programs, dead.endpoint, "--calls=5")["missed"] == ["no call was good"]


def test_the_shipped_service_config_retries(programs, server, tmp_path):
    config = tmp_path / "config.json"
    config.write_text(
        (ROOT / "deploy/service-config.json").read_text(), "utf-8-sig", newline="\r\n"
    )
    with go_between(server, refuse_every_other()) as flaky:
        flags = "--calls=5", "--concurrency=1", "--service-config", config
        assert load(programs, flaky.endpoint, *flags)["statuses"] == {"OK": 5}
    assert len(flaky.requests) == 10


def test_it_shows_progress_and_then_tables(mechc, server):
    result = mechc("load", "--endpoint", server.endpoint, "--duration=1.5", "--rate=20")
    assert result.returncode == 0
    assert result.stderr.startswith("1 s: ")
    assert "20 calls a second on 1 connection, seed 1\n" in result.stdout
    heading, row = (line.split() for line in result.stdout.splitlines()[-2:])
    assert heading == ["kind", "status", "calls", "p50", "p90", "p99", "p99.9", "max"]
    assert row[:3] == ["section", "OK", "30"]


@pytest.mark.parametrize("pace", [[], ["--rate=0.01"]])
def test_an_interrupt_gives_the_report_so_far(programs, server, pace):
    with (
        go_between(server) as watcher,
        Load(programs, watcher.endpoint, "--calls=99999", *pace) as run,
    ):
        wait_until(lambda: watcher.requests)
        report = run.stop()
        assert run.process.returncode == 1
    assert report["missed"] == ["the run was interrupted"]
    assert report["calls"] == len(watcher.requests)


def test_it_speaks_tls(programs, start_server, certificates):
    with start_server(*certificates.mutual_flags) as server:
        flags = certificates.client_flags(certificates.client)
        report = load(programs, server.endpoint, "--calls=20", "--connections=2", *flags)
    assert report["statuses"] == {"OK": 20}


def test_it_starts_no_server_of_its_own(mechc, dead_endpoint):
    assert "health and load go to 127.0.0.1:50051" in mechc("--help").stdout
    assert mechc("load", "--timeout=0.5", env={"MECHC_ENDPOINT": dead_endpoint}).returncode == 4


@pytest.mark.parametrize(
    ("flag", "said"),
    [
        ("--mix=sektion", "not one of section, member,"),
        ("--mix=stl,STL", "twice"),
        ("--mix=stl=-1", "the weight"),
        ("--mix=stl=nan", "the weight"),
        ("--mix=stl=0", "a weight over 0"),
        ("--profiles=custom", "not one of Triangle,"),
        ("--duration=0", "--duration"),
        ("--duration=inf", "--duration"),
        ("--duration=soon", "such as 500us"),
        ("--rate=nan", "--rate"),
        ("--rate=0", "--rate"),
        ("--rejections=101", "0 to 100%"),
        ("--concurrency=0", "--concurrency"),
        ("--calls=1.5", "--calls"),
        ("--batch-size=2001", "--batch-size"),
        ("--service-config=absent.json", "cannot read absent.json"),
        ("--service-config=odd.json", "odd.json is not a service config"),
    ],
)
def test_a_slip_is_wrong_usage(mechc, server, tmp_path, flag, said):
    (tmp_path / "odd.json").write_text(json.dumps({"loadBalancingConfig": [{"odd": {}}]}))
    result = mechc("load", "--endpoint", server.endpoint, flag)
    assert (result.returncode, result.stdout) == (2, "")
    assert said in result.stderr
