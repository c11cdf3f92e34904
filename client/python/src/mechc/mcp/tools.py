"""Runs the tools. The service checks each request, since its rejections carry the limits."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from mcp import MCPError
from mcp.types import INVALID_PARAMS, CallToolResult, ImageContent, TextContent

from mechc import for_models
from mechc.calls import EndOptions, MemberOptions
from mechc.client import AsyncClient
from mechc.destinations import Destination, Naming
from mechc.errors import Error, FrameRejected, IntentRejected, ProfileRejected, Rejected
from mechc.files import format_of
from mechc.mcp.frame_findings import frame_findings
from mechc.mcp.imports import drawing_in, inputs_for
from mechc.mcp.intent_guide import described
from mechc.mcp.schemas import FILE_NAME, FILE_NAME_IN_WORDS, FRAME_VIEWS, MOST_FILES, VIEWS
from mechc.messages import Json, parsed
from mechc.results import STRESS_VIEW, Built, BuiltMember, BuiltSection
from mechc.v1.file_pb2 import FORMAT_PNG, File, Format
from mechc.v1.geometry_service_pb2 import BuildFrameRequest, BuildMemberRequest, BuildPartRequest
from mechc.writing import write_whole

_SECTION = ("profile", "params", "strap", "custom", "drawing")
_MEMBER = (*MemberOptions.__annotations__, *EndOptions.__annotations__)
_ANALYSIS = ("analyze", "loads", "poisson_ratio")
_PART = ("intent", "overrides")
_FRAME = ("frame", "bed_mm")
_OUTPUTS = ("views", "files")


@dataclass(frozen=True)
class _Outputs:
    views: list[Any]
    files: list[Path]
    standard_views: list[str]

    @classmethod
    def asked_in(
        cls, arguments: Json, folder: Path, is_part: bool = False, standard: list[str] = VIEWS
    ) -> Self:
        """Fails for a file that cannot be written, so that no build is spent on it."""
        views, files = arguments.get("views", standard), arguments.get("files", [])
        if is_part and not isinstance(views, list):
            raise ValueError('views must be a list, such as ["iso", {"section": "xz"}]')
        if not isinstance(views, list) or not (is_part or all(view in standard for view in views)):
            raise ValueError(f"views must be a list of any of {', '.join(standard)}")
        if not isinstance(files, list) or len(files) > MOST_FILES:
            raise ValueError(f"files must be a list of at most {MOST_FILES} names")
        for i, name in enumerate(files):
            if not isinstance(name, str) or not re.fullmatch(FILE_NAME, name):
                raise ValueError(f"files[{i}] must be {FILE_NAME_IN_WORDS}")
            Destination.at(folder / name, Naming.CONFINED)
        return cls(views, [folder / name for name in files], standard)

    @property
    def sent_views(self) -> list[Any]:
        """The request's `views`. It has none if the standard pictures are enough."""
        return [] if all(view in self.standard_views for view in self.views) else self.views

    def formats(self) -> list[Format]:
        needs_standard = self.views and not self.sent_views
        return [format_of(path.name) for path in self.files] + (
            [FORMAT_PNG] if needs_standard else []
        )

    def pictures_in(self, built: Built[Any]) -> list[File]:
        pictures = [file for file in built.files if file.format == FORMAT_PNG]
        if self.sent_views:
            return pictures[-len(self.sent_views) :]
        shown = ("", STRESS_VIEW, *self.views) if self.views else ()
        return [file for file in pictures if file.view in shown]


@dataclass(frozen=True)
class Tools:
    client: AsyncClient
    folder: Path

    async def call(self, name: str, arguments: Json) -> CallToolResult:
        tools = {
            "list_profiles": (self._list_profiles, ("series",)),
            "build_section": (self._build_section, (*_SECTION, *_ANALYSIS, *_OUTPUTS)),
            "build_member": (self._build_member, (*_SECTION, *_MEMBER, *_ANALYSIS, *_OUTPUTS)),
            "describe_intent": (self._describe_intent, ("topics",)),
            "build_part": (self._build_part, (*_PART, "edges_of", *_OUTPUTS)),
            "build_frame": (self._build_frame, (*_FRAME, "list_all", *_OUTPUTS)),
        }
        if name not in tools:
            raise MCPError(INVALID_PARAMS, f"there is no such tool; use {', '.join(tools)}")
        tool, known = tools[name]
        try:
            if unknown := [key[:64] for key in arguments if key not in known]:
                takes = ", ".join(known) or "no arguments"
                raise ValueError(f"{name} has no argument {unknown[0]!r}; it takes {takes}")
            return await tool({key: value for key, value in arguments.items() if value is not None})
        except Rejected as rejected:
            return _result(for_models.rejection(rejected), is_error=True)
        except (Error, OSError, ValueError) as error:
            return _result({"error": str(error)}, is_error=True)

    async def _list_profiles(self, arguments: Json) -> CallToolResult:
        listed = await self.client.list_profiles()
        if "series" not in arguments:
            return _result(for_models.catalogue(listed) | for_models.without_straps(listed))
        for series in listed.standard_series:
            if series.name.lower() == str(arguments["series"]).strip().lower():
                return _result(for_models.fields(series))
        names = ", ".join(series.name for series in listed.standard_series)
        raise ValueError(f"series must be one of {names}")

    async def _describe_intent(self, arguments: Json) -> CallToolResult:
        topics = _words(arguments, "topics", '["hole", "faces"]')
        return _result(described(await self.client.get_intent_schema(), topics))

    async def _build_section(self, arguments: Json) -> CallToolResult:
        outputs = _Outputs.asked_in(arguments, self.folder)
        request = _member_request(arguments, self.folder)
        options = _given(_ANALYSIS, arguments, request)
        built = await self.client.build_section(
            request.section, formats=outputs.formats(), **options
        )
        return self._deliver(built, _figures(built), outputs)

    async def _build_member(self, arguments: Json) -> CallToolResult:
        outputs = _Outputs.asked_in(arguments, self.folder)
        request = _member_request(arguments, self.folder)
        options = _given((*_MEMBER, *_ANALYSIS), arguments, request)
        built = await self.client.build_member(
            request.section, formats=outputs.formats(), **options
        )
        return self._deliver(built, _figures(built), outputs)

    async def _build_part(self, arguments: Json) -> CallToolResult:
        outputs = _Outputs.asked_in(arguments, self.folder, is_part=True)
        face_ids = _words(arguments, "edges_of", '["base/top"]')
        given = {key: value for key, value in arguments.items() if key in _PART}
        request = parsed(given, BuildPartRequest, "arguments", IntentRejected)
        if request.intent.extras:
            message = "extras is code, which this tool never takes; use steps"
            raise IntentRejected.because("extras", "EXTRAS_NOT_RUN", message)
        built = await self.client.build_part(
            request.intent,
            request.overrides,
            formats=outputs.formats(),
            views=outputs.sent_views,
            inputs=inputs_for(request.intent, self.folder),
        )
        edges = for_models.edges_of(built, face_ids) if face_ids else {}
        return self._deliver(built, for_models.findings(built) | edges, outputs)

    async def _build_frame(self, arguments: Json) -> CallToolResult:
        outputs = _Outputs.asked_in(
            {"views": ["deflection"]} | arguments, self.folder, standard=FRAME_VIEWS
        )
        lists_all = arguments.get("list_all", False)
        if not isinstance(lists_all, bool):
            raise ValueError("list_all must be true or false")
        given = {key: value for key, value in arguments.items() if key in _FRAME}
        request = parsed(given, BuildFrameRequest, "arguments", FrameRejected)
        built = await self.client.build_frame(
            request.frame, bed_mm=given.get("bed_mm"), formats=outputs.formats()
        )
        return self._deliver(built, frame_findings(built, lists_all), outputs)

    def _deliver(self, built: Built[Any], figures: Json, outputs: _Outputs) -> CallToolResult:
        data = {file.format: file.data for file in built.files if file.view in ("", "iso")}
        write_whole({path: data[format_of(path.name)] for path in outputs.files}, Naming.CONFINED)
        result = _result(figures | {"files": list(map(str, outputs.files))})
        for file in outputs.pictures_in(built):
            result.content += [
                TextContent(text=f"The {file.view} view:" if file.view else "The drawing:"),
                ImageContent(data=for_models.image_data(file), mime_type=file.media_type),
            ]
        return result


def _words(arguments: Json, name: str, example: str) -> list[str]:
    given = arguments.get(name, [])
    if not isinstance(given, list) or not all(isinstance(each, str) for each in given):
        raise ValueError(f"{name} must be a list of strings, such as {example}")
    return given


def _member_request(arguments: Json, folder: Path) -> BuildMemberRequest:
    given = {key: value for key, value in arguments.items() if key not in _OUTPUTS}
    section = {key: given.pop(key) for key in _SECTION if key in given}
    drawing = section.pop("drawing", None)
    request = parsed(given | {"section": section}, BuildMemberRequest, "arguments", ProfileRejected)
    if drawing is not None:
        request.section.drawing.CopyFrom(drawing_in(drawing, folder))
    return request


def _given(names: tuple[str, ...], arguments: Json, request: BuildMemberRequest) -> Json:
    return {name: getattr(request, name) for name in names if name in arguments}


def _figures(built: BuiltSection | BuiltMember) -> Json:
    figures: Json = {
        field.name: for_models.fields(value)
        for field, value in built.response.ListFields()
        if field.name
        in ("resolved", "drawing", "report", "member", "analysis", "composite", "stresses")
    }
    figures["resolved"].pop("custom", None)  # The caller already has it, and it may be large.
    if isinstance(built, BuiltMember) and built.pieces:
        figures["pieces"] = [for_models.fields(piece) for piece in built.pieces]
    return figures | {"defaulted": list(built.defaulted)}


def _result(content: Json, is_error: bool = False) -> CallToolResult:
    # There is no structured content, because some hosts would then hide the pictures from the
    # model.
    return CallToolResult(content=[TextContent(text=for_models.text(content))], is_error=is_error)
