"""Sends any number of sections through StreamSections, and yields their results in order.

A call that ends early, as when its replica stops or its deadline passes, is followed by another
that starts at the first section with no result. Only a call that gives no result at all is an
error.
"""

import asyncio
import itertools
import threading
from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    AsyncIterator,
    Generator,
    Iterable,
    Iterator,
    Mapping,
)
from contextlib import aclosing, contextmanager
from typing import Any

import grpc

from mechc.calls import AnyLoads, AnySection, MemberOptions, Route, loading, whole_section
from mechc.errors import Error, ProfileRejected
from mechc.files import Formats, formats_named
from mechc.messages import parsed
from mechc.status import error_of
from mechc.v1 import geometry_service_pb2 as api

Sections = Iterable[AnySection] | AsyncIterable[AnySection]

_METHOD = "/mechc.v1.GeometryService/StreamSections"
_RESUMABLE = (
    grpc.StatusCode.UNAVAILABLE,
    grpc.StatusCode.DEADLINE_EXCEEDED,
    grpc.StatusCode.CANCELLED,
)


def stream_sections(
    route: Route,
    sections: Sections,
    *,
    include_outlines: bool = False,
    analyze: bool = False,
    loads: AnyLoads | None = None,
    poisson_ratio: float | None = None,
    member: MemberOptions | None = None,
    formats: Formats = (),
    timeout: float | None = None,
) -> "SectionStream":
    """Yields a result for each section, in order. One that is rejected has a `rejection`.

    `sections` may be endless, since it is read only as fast as the results are taken. `timeout`
    limits the wait for a result, and not the whole stream.
    """
    if isinstance(sections, str | bytes | Mapping):
        raise TypeError("sections is one section, but must be many, such as a list or a generator")
    options = api.StreamSectionsRequest(
        include_outlines=include_outlines,
        analyze=analyze,
        formats=formats_named(formats),
        **loading(loads, poisson_ratio),
    )
    if member is not None:
        options.member.CopyFrom(parsed(member, api.MemberOptions, "member", ProfileRejected))
    return SectionStream(route.within(timeout), sections, options)


class SectionStream:
    def __init__(self, route: Route, sections: Sections, options: api.StreamSectionsRequest):
        self._route = route
        self._sections = sections
        self._options = options.SerializeToString()
        self._unanswered: dict[int, bytes] = {}  # These are encoded requests, by their positions.
        self._drawn = 0
        self._answered = 0
        self._is_exhausted = False
        self._fault: Exception | None = None  # It is raised after the results that precede it.

    def results(self, channel: grpc.Channel) -> Generator[api.SectionResult, None, None]:
        if not isinstance(self._sections, Iterable):
            raise TypeError("sections must be iterable; only AsyncClient takes an async iterable")
        source, drawing = iter(self._sections), threading.Lock()

        def request_at(position: int) -> bytes | None:
            """gRPC's thread for an earlier call may still be waiting here for the next section."""
            if position == self._drawn:
                with drawing:
                    if position == self._drawn and not self._is_exhausted:
                        try:
                            self._add(next(source))
                        except Exception as ending:
                            self._exhaust(ending)
            return self._unanswered.get(position)

        def requests(start: int) -> Iterator[bytes]:
            for position in itertools.count(start):
                if (request := request_at(position)) is None:
                    return
                yield request

        def attempt(via: grpc.Channel) -> Iterator[api.SectionResult]:
            call = self._start(via, requests(self._answered))
            try:
                for response in call:
                    yield from self._take(response)
            finally:
                call.cancel()

        while request_at(start := self._answered) is not None:
            with self._resuming(start):
                try:
                    yield from attempt(channel)
                except grpc.RpcError as failure:
                    with self._route.last_resort(failure).channel() as another:
                        yield from attempt(another)
        if self._fault:
            raise self._fault

    async def results_async(
        self, channel: grpc.aio.Channel
    ) -> AsyncGenerator[api.SectionResult, None]:
        source = _each(self._sections)
        drawing: asyncio.Task[None] | None = None

        async def draw() -> None:
            try:
                self._add(await anext(source))
            except Exception as ending:
                self._exhaust(ending)

        async def request_at(position: int) -> bytes | None:
            """A call that ends cancels this, which must not cancel the caller's own iterator."""
            nonlocal drawing
            if position == self._drawn and not self._is_exhausted:
                if drawing is None or drawing.done():
                    drawing = asyncio.create_task(draw())
                await asyncio.shield(drawing)
            return self._unanswered.get(position)

        async def requests(start: int) -> AsyncIterator[bytes]:
            for position in itertools.count(start):
                if (request := await request_at(position)) is None:
                    return
                yield request

        async def attempt(via: grpc.aio.Channel) -> AsyncGenerator[api.SectionResult, None]:
            call = self._start(via, requests(self._answered))
            try:
                async for response in call:
                    for result in self._take(response):
                        yield result
            finally:
                call.cancel()

        try:
            while await request_at(start := self._answered) is not None:
                with self._resuming(start):
                    try:
                        async with aclosing(attempt(channel)) as results:
                            async for result in results:
                                yield result
                    except grpc.RpcError as failure:
                        another = self._route.last_resort(failure).async_channel()
                        async with another, aclosing(attempt(another)) as results:
                            async for result in results:
                                yield result
        finally:
            if drawing is not None:
                drawing.cancel()
        if self._fault:
            raise self._fault

    def _add(self, given: AnySection) -> None:
        request = api.StreamSectionsRequest(
            section=whole_section(given, f"sections[{self._drawn}]")
        )
        self._unanswered[self._drawn] = request.SerializeToString() + self._options
        self._drawn += 1

    def _exhaust(self, ending: Exception) -> None:
        if not isinstance(ending, StopIteration | StopAsyncIteration):
            self._fault = ending
        self._is_exhausted = True

    def _start(self, channel: grpc.Channel | grpc.aio.Channel, requests: object) -> Any:
        method: Any = channel.stream_stream(_METHOD, None, api.StreamSectionsResponse.FromString)
        return method(requests, timeout=self._route.timeout)

    def _take(self, response: api.StreamSectionsResponse) -> Iterable[api.SectionResult]:
        for _ in response.results:
            if self._unanswered.pop(self._answered, None) is None:
                raise Error("the service sent more results than sections", grpc.StatusCode.INTERNAL)
            self._answered += 1
        return response.results

    @contextmanager
    def _resuming(self, start: int) -> Iterator[None]:
        """Lets a call end early with no error, if it has answered the section at `start`."""
        try:
            yield
        except grpc.RpcError as failure:
            if self._answered == start or failure.code() not in _RESUMABLE:
                route = self._route
                raise error_of(failure, route.connection, route.timeout, ProfileRejected) from None
        if self._answered == start:
            raise Error("the service ended the stream with no result", grpc.StatusCode.INTERNAL)


async def _each(sections: Sections) -> AsyncIterator[AnySection]:
    if isinstance(sections, AsyncIterable):
        async for section in sections:
            yield section
    else:
        for section in sections:
            yield section
