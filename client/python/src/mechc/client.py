"""The blocking client, the asyncio one, and `build`."""

from collections.abc import AsyncGenerator, Callable, Coroutine, Generator, Mapping
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, Self

import grpc

from mechc import calls, section_stream
from mechc.calls import Call, Result, Route
from mechc.connection import DEFAULT_TIMEOUT_S, Connection, Tls, checked_timeout
from mechc.files import Formats
from mechc.results import BuiltSection
from mechc.section_stream import SectionStream
from mechc.v1.geometry_service_pb2 import SectionResult

_Arguments = ParamSpec("_Arguments")


def _blocking(
    prepare: Callable[Concatenate[Route, _Arguments], Call[Result]],
) -> Callable[Concatenate["Client", _Arguments], Result]:
    @wraps(prepare)
    def method(self: "Client", /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Result:
        return prepare(self._route, *args, **kwargs).send(self._channel)

    return method


def _awaited(
    prepare: Callable[Concatenate[Route, _Arguments], Call[Result]],
) -> Callable[Concatenate["AsyncClient", _Arguments], Coroutine[Any, Any, Result]]:
    @wraps(prepare)
    async def method(
        self: "AsyncClient", /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> Result:
        return await prepare(self._route, *args, **kwargs).send_async(self._channel)

    return method


def _iterated(
    prepare: Callable[Concatenate[Route, _Arguments], SectionStream],
) -> Callable[Concatenate["Client", _Arguments], Generator[SectionResult, None, None]]:
    @wraps(prepare)
    def method(
        self: "Client", /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> Generator[SectionResult, None, None]:
        return prepare(self._route, *args, **kwargs).results(self._channel)

    return method


def _iterated_async(
    prepare: Callable[Concatenate[Route, _Arguments], SectionStream],
) -> Callable[Concatenate["AsyncClient", _Arguments], AsyncGenerator[SectionResult, None]]:
    @wraps(prepare)
    def method(
        self: "AsyncClient", /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> AsyncGenerator[SectionResult, None]:
        return prepare(self._route, *args, **kwargs).results_async(self._channel)

    return method


class _Routed:
    def __init__(
        self,
        endpoint: str | None = None,
        *,
        timeout: float = DEFAULT_TIMEOUT_S,
        tls: Tls | bool | None = None,
    ) -> None:
        """If `endpoint` or `tls` is left out, it comes from the MECHC_* environment variables.

        `timeout` is each call's deadline in seconds, including its retries.
        """
        self._route = Route(Connection.choose(endpoint, tls), checked_timeout(timeout))

    @property
    def endpoint(self) -> str:
        return self._route.connection.endpoint


class Client(_Routed):
    """A blocking client with a method for every RPC. Threads may share it."""

    list_profiles = _blocking(calls.list_profiles)
    build_section = _blocking(calls.build_section)
    build_member = _blocking(calls.build_member)
    batch_build_sections = _blocking(calls.batch_build_sections)
    stream_sections = _iterated(section_stream.stream_sections)
    build_part = _blocking(calls.build_part)
    build_frame = _blocking(calls.build_frame)
    get_intent_schema = _blocking(calls.get_intent_schema)

    @cached_property
    def _channel(self) -> grpc.Channel:
        return self._route.connection.channel()

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient(_Routed):
    """An asyncio client with a method for every RPC. It belongs to the loop that first calls it."""

    list_profiles = _awaited(calls.list_profiles)
    build_section = _awaited(calls.build_section)
    build_member = _awaited(calls.build_member)
    batch_build_sections = _awaited(calls.batch_build_sections)
    stream_sections = _iterated_async(section_stream.stream_sections)
    build_part = _awaited(calls.build_part)
    build_frame = _awaited(calls.build_frame)
    get_intent_schema = _awaited(calls.get_intent_schema)

    @cached_property
    def _channel(self) -> grpc.aio.Channel:
        return self._route.connection.async_channel()

    async def close(self) -> None:
        await self._channel.close(None)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


def build(
    family: str | None,
    profile: str,
    params: Mapping[str, float] | None = None,
    *,
    strap: str | None = None,
    formats: Formats = (),
    analyze: bool = False,
    loads: calls.AnyLoads | None = None,
    poisson_ratio: float | None = None,
    endpoint: str | None = None,
    timeout: float = DEFAULT_TIMEOUT_S,
    tls: Tls | bool | None = None,
) -> BuiltSection:
    """Builds one section, or raises `ProfileRejected`. For many sections, a `Client` is faster."""
    if not isinstance(profile, str):
        raise TypeError('build takes a family first, which may be None: build(None, "Y", params)')
    with Client(endpoint, timeout=timeout, tls=tls) as client:
        return client.build_section(
            profile,
            params,
            family=family,
            strap=strap,
            formats=formats,
            analyze=analyze,
            loads=loads,
            poisson_ratio=poisson_ratio,
        )
