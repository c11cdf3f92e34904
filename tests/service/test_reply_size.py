"""A reply that is too large. Each remedy that the message offers must work."""

import re

import pytest
from harness import api, failure
from intents import perforated_plate
from streams import joined, stream_member, stream_part

RAISE = "raise the server's --max-reply-bytes"
RAISE_STREAM = "raise the server's --max-stream-bytes"
FEWER, STREAM = "send fewer sections", "call StreamSections"
SWAP = "ask for FORMAT_3MF in place of FORMAT_STL, which would fit"


def remedies(call, *args, **fields):
    error = failure(call, *args, **fields)
    assert error.reason == "REPLY_TOO_LARGE"
    said = re.match(
        r"the reply would be (?:about )?\d+ bytes, past the limit of \d+; ([^;]*)", error.message
    )
    return said[1].split(", or ")


@pytest.fixture
def limited(start_server):
    """Starts a server that sends so many bytes at most, and by default no more in a stream."""

    def start(most, most_streamed=None):
        limits = "--max-reply-bytes", most, "--max-stream-bytes", most_streamed or most
        return start_server("--workers=1", "--metrics-listen=off", *limits)

    return start


def member(server, *formats):
    return server.member("Y", formats=[f"FORMAT_{name}" for name in formats])


def part(server, *formats):
    return server.part(perforated_plate(3), formats=[f"FORMAT_{name}" for name in formats])


@pytest.mark.parametrize("build", [member, part])
def test_3mf_is_offered_for_stl_exactly_when_it_would_fit(server, limited, build):
    as_3mf = build(server, "3MF")
    with limited(as_3mf.ByteSize()) as tight:
        assert remedies(build, tight, "STL") == [SWAP, RAISE]
        assert build(tight, "3MF") == as_3mf
        alone = "ask for fewer formats (FORMAT_3MF would fit alone)"
        assert remedies(build, tight, "STL", "3MF") == [alone, RAISE]
        assert remedies(build, tight, "STL", "PNG") == [alone, RAISE]
    with limited(as_3mf.ByteSize() - 1) as tighter:
        assert remedies(build, tighter, "STL") == remedies(build, tighter, "3MF") == [RAISE]


@pytest.mark.parametrize(
    ("build", "stream", "name"),
    [
        (member, lambda server: stream_member(server, formats=["FORMAT_STL"]), "StreamMember"),
        (
            part,
            lambda server: stream_part(server, perforated_plate(3), formats=["FORMAT_STL"]),
            "StreamPart",
        ),
    ],
)
def test_a_stream_is_offered_exactly_when_it_would_fit(server, limited, build, stream, name):
    size = build(server, "STL").ByteSize()
    with limited(1024, size) as tight:
        assert remedies(build, tight, "STL") == [f"call {name}", RAISE]
        assert len(joined(stream(tight))) == size
    with limited(1024, size - 1) as tighter:
        assert remedies(build, tighter, "STL") == [RAISE]
        assert remedies(joined, stream(tighter)) == [SWAP, RAISE_STREAM]


def test_a_section_or_a_batch_is_offered_no_chunks(limited):
    with limited(1024, 1 << 20) as tight:
        assert remedies(tight.section, "Y", formats=["FORMAT_DXF"]) == [RAISE]
        assert remedies(tight.batch, [{"profile": "Y"}] * 100) == [FEWER, STREAM, RAISE]


def test_a_report_that_is_too_large_alone_is_not_blamed_on_formats(limited):
    with limited(1024) as tight:
        assert remedies(part, tight) == remedies(part, tight, "STL", "STEP") == [RAISE]


def test_a_batch_is_told_only_what_would_help(server, limited):
    one = [{"profile": "Four-Fin"}]
    outlined = api.BatchBuildSectionsResponse(results=server.batch(one, include_outlines=True))
    no_outlines = "leave include_outlines off"
    with limited(outlined.ByteSize()) as tight:
        assert remedies(tight.batch, one * 100) == [FEWER, STREAM, RAISE]
        offered = remedies(tight.batch, one * 2, include_outlines=True)
        assert offered == [FEWER, STREAM, no_outlines, RAISE]
        requests = [api.StreamSectionsRequest(section=one[0], include_outlines=True)] * 2
        assert [reply.results for reply in tight.stub.StreamSections(iter(requests))] == [
            outlined.results
        ] * 2
    with limited(outlined.ByteSize() - 1) as tighter:
        assert remedies(tighter.batch, one, include_outlines=True) == [no_outlines, RAISE]
        both = f"{FEWER} and {no_outlines}"
        assert remedies(tighter.batch, one * 100, include_outlines=True) == [both, RAISE]
