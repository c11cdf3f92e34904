"""Streamed calls from a stock client, large requests, and a stand-in whose streams break."""

import math
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
from google.protobuf import json_format
from harness import api, stubs
from intents import box, cube, entry, hole, intent, steps

MIB = 1 << 20
THREE_STEPS = steps(cube(20), hole(4, depth=9, tip_angle_deg=118), hole(2, x=6))
# Its mesh takes long enough that a test can act between its first progress and its reply.
LONG_BOLT = steps(entry("thread", diameter=10, pitch=1.5, length=148))
PLATE_OF_650_HOLES = intent(
    box(260, 250, 5, id="plate"),
    hole(5, id="hole", target="plate", x=-125, y=-120),
    entry("pattern", "row", "hole", count=26, spacing=10),
    entry("pattern", "grid", "row", count=25, spacing=10, axis="y"),
)


def _gear_corner(i):
    reach, turn = (703 if i % 4 < 2 else 700), 2 * math.pi * i / 2500
    return {"x_mm": reach * math.cos(turn), "y_mm": reach * math.sin(turn), "radius_mm": 0.2}


# With sharp corners, its STEP would be under 4 MiB.
SHAPE_OF_2500_SIDES = {"solids": [{"points": [_gear_corner(i) for i in range(2500)]}]}


def stream_member(server, section=None, **fields):
    request = {"section": section or {"profile": "Y"}, **fields}
    return server.stub.StreamMember(api.StreamMemberRequest(request=request))


def streamed_part(part, **fields):
    return json_format.ParseDict({"request": {"intent": part, **fields}}, api.StreamPartRequest())


def stream_part(server, part, **fields):
    return server.stub.StreamPart(streamed_part(part, **fields))


def joined(events):
    return b"".join(event.chunk for event in events)


@contextmanager
def breaking(server, breaks, code=grpc.StatusCode.UNAVAILABLE):
    """Passes parts on to the server. The first `breaks` streams end in the middle of a reply."""

    class Breaker(stubs.GeometryServiceServicer):
        attempts = 0

        def StreamPart(self, request, context):
            self.attempts += 1
            reply = joined(server.stub.StreamPart(request))
            yield api.StreamPartResponse(chunk=reply[:101])
            if self.attempts <= breaks:
                context.abort(code, "the stream broke")
            yield api.StreamPartResponse(chunk=reply[101:])

    breaker, listener = Breaker(), grpc.server(ThreadPoolExecutor(2))
    stubs.add_GeometryServiceServicer_to_server(breaker, listener)
    breaker.endpoint = f"127.0.0.1:{listener.add_insecure_port('127.0.0.1:0')}"
    listener.start()
    try:
        yield breaker
    finally:
        listener.stop(0).wait()
