"""Defines each RPC's request and result once, for the blocking client and the asyncio one."""

import json
import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypedDict, TypeVar, Unpack

import grpc
from google.protobuf.message import Message

from mechc.connection import Connection, checked_timeout
from mechc.drawings import DRAWING_ENDINGS, AnyDrawing, DrawingFile, drawing_of
from mechc.errors import Error, FrameRejected, IntentRejected, ProfileRejected, Rejected
from mechc.files import Formats, formats_named
from mechc.inputs import Inputs, read_inputs
from mechc.messages import Json, json_values, numbers, parsed
from mechc.progress import Listener, checked_progress, listening
from mechc.results import AnyView, BuiltFrame, BuiltMember, BuiltPart, BuiltSection, FetchFiles
from mechc.status import error_of
from mechc.streams import Stream
from mechc.v1 import geometry_service_pb2 as api
from mechc.v1.custom_pb2 import CustomShape
from mechc.v1.file_pb2 import File, Format
from mechc.v1.frame_pb2 import Frame
from mechc.v1.intent_pb2 import Intent
from mechc.v1.part_report_pb2 import Vector
from mechc.v1.section_pb2 import Section
from mechc.v1.stress_pb2 import Loads

Result = TypeVar("Result")
AnySection = str | DrawingFile | Section | Mapping[str, Any]
AnyLoads = Loads | Mapping[str, float]
_BuildRequest = (
    api.BuildSectionRequest | api.BuildMemberRequest | api.BuildPartRequest | api.BuildFrameRequest
)
_REJECTED_AS: dict[type, type[Rejected]] = {
    api.BuildPartRequest: IntentRejected,
    api.BuildFrameRequest: FrameRejected,
}


class SectionOptions(TypedDict, total=False):
    family: str | None
    strap: str | None
    custom: CustomShape | Mapping[str, Any] | None
    drawing: AnyDrawing | None


class MemberOptions(TypedDict, total=False):
    length_mm: float | None
    material: str | None
    density_g_cm3: float | None
    max_segment_mm: float | None
    shell_modulus_mpa: float | None
    strap_modulus_mpa: float | None
    shear_modulus_mpa: float | None
    straps: str | None


class EndOptions(TypedDict, total=False):
    ends: str | None
    socket_clearance_mm: float | None


class SectionAndMemberOptions(SectionOptions, MemberOptions, EndOptions):
    pass


@dataclass(frozen=True)
class Route:
    """A route says where calls go, and how long they may take."""

    connection: Connection
    timeout: float

    def within(self, timeout: float | None) -> Self:
        return self if timeout is None else type(self)(self.connection, checked_timeout(timeout))

    def last_resort(self, failure: grpc.RpcError) -> Connection:
        """Raises the failure again, unless all the known replicas are draining or have just gone.

        gRPC looks the name up again only once one has gone, and the call's retries may be used up
        by then. A new channel looks at once. A silent address is not worth a second wait.
        """
        cause = failure.details() or ""
        has_no_replica = cause.startswith("connections to all backends failing")
        if has_no_replica and "timed out" not in cause:
            return replace(self.connection, is_last_resort=True)
        raise failure


@dataclass(frozen=True)
class Call(Generic[Result]):
    route: Route
    request: Message
    result_of: Callable[[Any], Result]
    progress: Listener | bool = False

    def send(self, channel: grpc.Channel) -> Result:
        deadline = time.monotonic() + self.route.timeout
        try:
            try:
                return self.result_of(self._response(channel, deadline))
            except grpc.RpcError as failure:
                with self.route.last_resort(failure).channel() as another:
                    return self.result_of(self._response(another, deadline))
        except grpc.RpcError as failure:
            raise self._error(failure) from None

    async def send_async(self, channel: grpc.aio.Channel) -> Result:
        deadline = time.monotonic() + self.route.timeout
        try:
            try:
                return self.result_of(await self._response_async(channel, deadline))
            except grpc.RpcError as failure:
                async with self.route.last_resort(failure).async_channel() as another:
                    return self.result_of(await self._response_async(another, deadline))
        except grpc.RpcError as failure:
            raise self._error(failure) from None

    def _response(self, channel: grpc.Channel, deadline: float) -> Any:
        if not self._is_streamed():
            return self._start(channel, deadline)
        with listening(self.progress) as listener:
            return Stream(self.request, deadline, listener).response(channel)

    async def _response_async(self, channel: grpc.aio.Channel, deadline: float) -> Any:
        if not self._is_streamed():
            return await self._start(channel, deadline)
        with listening(self.progress) as listener:
            return await Stream(self.request, deadline, listener).response_async(channel)

    def _is_streamed(self) -> bool:
        """A member with no files has a small reply, and no progress to tell of."""
        has_files = isinstance(self.request, api.BuildMemberRequest) and bool(self.request.formats)
        return has_files or isinstance(self.request, api.BuildPartRequest | api.BuildFrameRequest)

    def _start(self, channel: grpc.Channel | grpc.aio.Channel, deadline: float) -> Any:
        name = self.request.DESCRIPTOR.name.removesuffix("Request")
        method: Any = channel.unary_unary(
            f"/mechc.v1.GeometryService/{name}",
            type(self.request).SerializeToString,
            getattr(api, f"{name}Response").FromString,
        )
        return method(self.request, timeout=deadline - time.monotonic())

    def _error(self, failure: grpc.RpcError) -> Error:
        rejected = _REJECTED_AS.get(type(self.request), ProfileRejected)
        return error_of(failure, self.route.connection, self.route.timeout, rejected)


def list_profiles(route: Route, *, timeout: float | None = None) -> Call[api.ListProfilesResponse]:
    """Lists the profiles with their parameters, the materials, the straps and the release."""
    return Call(route.within(timeout), api.ListProfilesRequest(), lambda response: response)


def build_section(
    route: Route,
    profile: AnySection = "",
    params: Mapping[str, float] | None = None,
    *,
    formats: Formats = (),
    analyze: bool = False,
    loads: AnyLoads | None = None,
    poisson_ratio: float | None = None,
    timeout: float | None = None,
    **options: Unpack[SectionOptions],
) -> Call[BuiltSection]:
    """Builds a cross-section. `profile` is a name, a drawing's path, or a whole section.

    `loads`, such as {"moment_x_n_mm": 5e6}, add the stresses and their contour plot.
    """
    _check_names(options, SectionOptions)
    request = api.BuildSectionRequest(
        section=_section(profile, params, **options),
        formats=formats_named(formats),
        analyze=analyze,
        **loading(loads, poisson_ratio),
    )
    return _building(route.within(timeout), request, BuiltSection)


def build_member(
    route: Route,
    profile: AnySection = "",
    params: Mapping[str, float] | None = None,
    *,
    formats: Formats = (),
    analyze: bool = False,
    loads: AnyLoads | None = None,
    poisson_ratio: float | None = None,
    progress: Listener | bool = True,
    timeout: float | None = None,
    **options: Unpack[SectionAndMemberOptions],
) -> Call[BuiltMember]:
    """Extrudes a section into a member, and weighs it. `progress` is as for `build_part`."""
    _check_names(options, SectionAndMemberOptions)
    rest: Json = dict(options)
    own_names = MemberOptions.__optional_keys__ | EndOptions.__optional_keys__
    member = {name: rest.pop(name, None) for name in own_names}
    words = ("material", "straps", "ends")
    numbers({k: v for k, v in member.items() if k not in words and v is not None}, ProfileRejected)
    request = api.BuildMemberRequest(
        section=_section(profile, params, **rest),
        formats=formats_named(formats),
        analyze=analyze,
        **loading(loads, poisson_ratio),
        **member,
    )
    return _building(route.within(timeout), request, BuiltMember, checked_progress(progress))


def batch_build_sections(
    route: Route,
    sections: Iterable[AnySection],
    *,
    include_outlines: bool = False,
    analyze: bool = False,
    loads: AnyLoads | None = None,
    poisson_ratio: float | None = None,
    member: MemberOptions | None = None,
    timeout: float | None = None,
) -> Call[api.BatchBuildSectionsResponse]:
    """Builds up to 2000 sections. One that is rejected has a `rejection` in its result."""
    request = api.BatchBuildSectionsRequest(
        sections=[whole_section(each, f"sections[{i}]") for i, each in enumerate(sections)],
        include_outlines=include_outlines,
        analyze=analyze,
        **loading(loads, poisson_ratio),
    )
    if member is not None:
        request.member.CopyFrom(parsed(member, api.MemberOptions, "member", ProfileRejected))
    return Call(route.within(timeout), request, lambda response: response)


def build_part(
    route: Route,
    intent: Intent | Mapping[str, Any],
    overrides: Mapping[str, float] | None = None,
    *,
    formats: Formats = (),
    views: Iterable[AnyView] = (),
    inputs: Inputs | None = None,
    include_mesh: bool = False,
    progress: Listener | bool = True,
    timeout: float | None = None,
) -> Call[BuiltPart]:
    """Builds a planner's Intent into a checked solid. Overrides are in each parameter's unit.

    Each of `views` is a word such as "bottom", a direction (x, y, z), or {"section": "xz"}.
    `inputs` has the bytes or the path of each file that a step imports. `progress` is a function
    to call as each step starts. If it is True, long work shows a line on a terminal or a notebook.
    """
    listed = [views] if isinstance(views, str | Mapping) else views
    request = api.BuildPartRequest(
        intent=parsed(intent, Intent, "intent", IntentRejected),
        overrides=numbers(overrides, IntentRejected),
        formats=formats_named(formats),
        views=json_values(listed, "views", IntentRejected),
        inputs=None if inputs is None else read_inputs(inputs),
        include_mesh=include_mesh,
    )
    return _building(route.within(timeout), request, BuiltPart, checked_progress(progress))


def build_frame(
    route: Route,
    frame: Frame | Mapping[str, Any],
    *,
    bed_mm: Sequence[float] | Mapping[str, float] | None = None,
    formats: Formats = (),
    progress: Listener | bool = True,
    timeout: float | None = None,
) -> Call[BuiltFrame]:
    """Analyses a frame, and lists what to print and cut. `progress` is as for `build_part`.

    `bed_mm` is the printer's width, depth and height, such as (220, 220, 250).
    """
    if bed_mm is not None and not isinstance(bed_mm, Mapping):
        if isinstance(bed_mm, str) or len(bed_mm) != len("xyz"):
            message = "bed_mm must be three numbers, such as (220, 220, 250)"
            raise FrameRejected.because("bed_mm", "BAD_VALUE", message)
        bed_mm = dict(zip("xyz", bed_mm, strict=True))
    request = api.BuildFrameRequest(
        frame=parsed(frame, Frame, "frame", FrameRejected),
        bed_mm=None if bed_mm is None else parsed(bed_mm, Vector, "bed_mm", FrameRejected),
        formats=formats_named(formats),
    )
    return _building(route.within(timeout), request, BuiltFrame, checked_progress(progress))


def get_intent_schema(route: Route, *, timeout: float | None = None) -> Call[Json]:
    """Returns the Intent's JSON Schema."""
    request = api.GetIntentSchemaRequest()
    return Call(route.within(timeout), request, lambda response: json.loads(response.json_schema))


def _check_names(options: Mapping[str, object], known: type) -> None:
    names = known.__annotations__
    if unknown := options.keys() - names:
        raise TypeError(f"there is no option {min(unknown)!r}; there are {', '.join(names)}")


def loading(loads: AnyLoads | None, poisson_ratio: float | None) -> Json:
    """Returns the request's fields for those of the two that are given."""
    fields: Json = {}
    if loads is not None:
        fields["loads"] = parsed(loads, Loads, "loads", ProfileRejected)
    if poisson_ratio is not None:
        fields |= numbers({"poisson_ratio": poisson_ratio}, ProfileRejected)
    return fields


def whole_section(given: AnySection, path: str) -> Section:
    if isinstance(given, str) and not given.lower().endswith(DRAWING_ENDINGS):
        return Section(profile=given)
    if isinstance(given, str | bytes | os.PathLike):
        return Section(drawing=drawing_of(given))
    if isinstance(given, Mapping) and given.get("drawing") is not None:
        section = parsed({**given, "drawing": None}, Section, path, ProfileRejected)
        section.drawing.CopyFrom(drawing_of(given["drawing"]))
        return section
    return parsed(given, Section, path, ProfileRejected)


def _section(
    profile: AnySection,
    params: Mapping[str, float] | None,
    *,
    family: str | None = None,
    strap: str | None = None,
    custom: CustomShape | Mapping[str, Any] | None = None,
    drawing: AnyDrawing | None = None,
) -> Section:
    """Returns the request's section. The other arguments override those of a whole `profile`."""
    section = Section()
    section.CopyFrom(whole_section(profile, "section"))
    if strap and section.strap:  # The old strap's sizes would override the new strap's.
        for size in ("strap_width_mm", "strap_thickness_mm"):
            section.params.pop(size, None)
    section.MergeFrom(Section(family=family, strap=strap, params=numbers(params, ProfileRejected)))
    if custom is not None:
        section.custom.CopyFrom(parsed(custom, CustomShape, "custom", ProfileRejected))
    if drawing is not None:
        section.drawing.MergeFrom(drawing_of(drawing))
    return section


def _building(
    route: Route,
    request: _BuildRequest,
    built: Callable[[Any, FetchFiles], Result],
    progress: Listener | bool = False,
) -> Call[Result]:
    refetch = _Refetch(route, request, shows_progress=progress is True)
    return Call(route, request, lambda response: built(response, refetch), progress)


@dataclass(frozen=True)
class _Refetch:
    """Repeats a request for other files. It opens its own channel: the client may be closed."""

    route: Route
    request: _BuildRequest
    shows_progress: bool

    def __call__(self, formats: list[Format], views: list[AnyView]) -> list[File]:
        request: Any = type(self.request).FromString(self.request.SerializeToString())
        request.formats[:] = formats
        if isinstance(request, api.BuildPartRequest):
            request.include_mesh = False
            del request.views[:]
            request.views.extend(json_values(views, "views", IntentRejected))
        call = Call(self.route, request, lambda reply: list(reply.files), self.shows_progress)
        with self.route.connection.channel() as channel:
            return call.send(channel)
