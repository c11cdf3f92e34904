"""Makes a streamed call: it tells of progress, joins the chunks, and retries a broken stream."""

import asyncio
import time
from typing import Any

import grpc
from google.protobuf.message import DecodeError, Message

from mechc.errors import Error
from mechc.progress import Listener
from mechc.v1 import geometry_service_pb2 as api

# These are the figures of service-config.json.
_MOST_ATTEMPTS = 5
_FIRST_PAUSE_S = 0.05


class Stream:
    """One call, with its retries. `request` asks for a member, a part or a frame."""

    def __init__(self, request: Message, deadline: float, listener: Listener) -> None:
        self._subject = request.DESCRIPTOR.name.removeprefix("Build").removesuffix("Request")
        self._request = getattr(api, f"Stream{self._subject}Request")(request=request)
        self._deadline = deadline
        self._listener = listener
        self._attempts = 0
        self._has_heard = False
        self._chunks: list[bytes] = []

    def response(self, channel: grpc.Channel) -> Any:
        while True:
            call = self._start(channel)
            try:
                for event in call:
                    self._take(event)
                return self._joined()
            except grpc.RpcError as failure:
                time.sleep(self._pause_or_raise(failure))
            finally:
                call.cancel()  # This frees the worker after an interrupt, or the listener's error.

    async def response_async(self, channel: grpc.aio.Channel) -> Any:
        while True:
            call = self._start(channel)
            try:
                async for event in call:
                    self._take(event)
                return self._joined()
            except grpc.RpcError as failure:
                await asyncio.sleep(self._pause_or_raise(failure))
            finally:
                call.cancel()

    def _start(self, channel: grpc.Channel | grpc.aio.Channel) -> Any:
        self._attempts += 1
        self._has_heard = False
        self._chunks = []
        method: Any = channel.unary_stream(
            f"/mechc.v1.GeometryService/Stream{self._subject}",
            type(self._request).SerializeToString,
            getattr(api, f"Stream{self._subject}Response").FromString,
        )
        return method(self._request, timeout=self._deadline - time.monotonic())

    def _take(
        self, event: api.StreamMemberResponse | api.StreamPartResponse | api.StreamFrameResponse
    ) -> None:
        self._has_heard = True
        if event.HasField("progress"):
            self._listener(event.progress)
        elif event.HasField("chunk"):
            self._chunks.append(event.chunk)

    def _joined(self) -> Any:
        name = f"Build{self._subject}Response"
        fault = Error(f"the service's chunks are not a {name}", grpc.StatusCode.INTERNAL)
        if not self._chunks:
            raise fault
        try:
            return getattr(api, name).FromString(b"".join(self._chunks))
        except DecodeError:
            raise fault from None

    def _pause_or_raise(self, failure: grpc.RpcError) -> float:
        """gRPC retries a call only until its first message, so a later failure is retried here."""
        pause = _FIRST_PAUSE_S * 2.0 ** (self._attempts - 1)
        is_broken = self._has_heard and failure.code() == grpc.StatusCode.UNAVAILABLE
        has_time = time.monotonic() + pause < self._deadline
        if is_broken and has_time and self._attempts < _MOST_ATTEMPTS:
            return pause
        raise failure
