"""A result has the response's fields, saves its files, and shows as a picture in a notebook."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar, get_args

from mechc.connection import StrPath
from mechc.destinations import Destination, Naming
from mechc.files import format_of, user_path
from mechc.v1 import geometry_service_pb2 as api
from mechc.v1.analysis_pb2 import Analysis
from mechc.v1.composite_pb2 import Composite
from mechc.v1.drawing_pb2 import DrawingReport
from mechc.v1.file_pb2 import FORMAT_PNG, FORMAT_SVG_DRAWING, File, Format
from mechc.v1.frame_analysis_pb2 import FrameAnalysis, MemberResult, NodeResult
from mechc.v1.member_pb2 import Member
from mechc.v1.mesh_pb2 import DisplayMesh
from mechc.v1.outline_pb2 import Outline
from mechc.v1.part_report_pb2 import Face, PartReport
from mechc.v1.part_report_pb2 import Warning as PartWarning
from mechc.v1.pieces_pb2 import AssemblyStep, Cut, Foot, Hardware, Piece
from mechc.v1.section_pb2 import Section, SectionReport
from mechc.v1.stress_pb2 import Stresses
from mechc.writing import write_whole

View = Literal["front", "side", "top", "iso"]
STRESS_VIEW = "stress"  # This is the contour plot of a section or a member under loads.
# A part may also be seen from another side, from a direction, or in section.
AnyView = str | Sequence[float] | Mapping[str, Any]
FetchFiles = Callable[[list[Format], list[AnyView]], list[File]]

_Response = TypeVar(
    "_Response",
    api.BuildSectionResponse,
    api.BuildMemberResponse,
    api.BuildPartResponse,
    api.BuildFrameResponse,
)
_WithSection = TypeVar("_WithSection", api.BuildSectionResponse, api.BuildMemberResponse)


class Png(bytes):
    """Bytes that a notebook shows as a picture."""

    def _repr_png_(self) -> bytes:
        return bytes(self)

    def __repr__(self) -> str:
        return f"<PNG of {len(self)} bytes>"


class Built(Generic[_Response]):
    _VIEWS_IN_WORDS = "front, side, top or iso"

    def __init__(self, response: _Response, fetch: FetchFiles) -> None:
        self.response: _Response = response
        self._fetch = fetch
        self._fetched: list[File] = list(response.files)

    @property
    def files(self) -> Sequence[File]:
        """The files that `formats` asked for."""
        return self.response.files

    def picture(self, view: AnyView = "iso") -> Png:
        """Returns a PNG of a solid from that side, or of a section's drawing.

        With loads, "stress" is the contour plot.
        A part also takes any of `build_part`'s views, or the `view` of one of its files.
        """
        return Png(self._data(FORMAT_PNG, view))

    def save(self, path: StrPath, view: AnyView = "iso") -> Path:
        """Writes the format that the name ends in. A blocking call fetches it if it is missing."""
        target = user_path(path)
        format_ = format_of(target.name)
        Destination.at(target, Naming.BY_USER)  # A bad path fails here, before any call is made.
        write_whole({target: self._data(format_, view)}, Naming.BY_USER)
        return target

    def save_all(self, folder: StrPath = ".") -> list[Path]:
        """Writes `files` into the folder, under the service's names for them.

        A file of such a name is replaced only if mechc wrote it and no one has edited it.
        """
        if not self.files:
            raise ValueError("there are no files to save; ask for some with `formats`")
        placed = {user_path(folder) / Path(file.name).name: file.data for file in self.files}
        write_whole(placed, Naming.BY_SERVICE)
        return list(placed)

    def _data(self, format_: Format, view: AnyView) -> bytes:
        file = self._fetched_file(format_, view)
        if file is None:
            self._fetched += self._fetch([format_], [])
            file = self._fetched_file(format_, view)
        if file is None:
            raise ValueError(f"{view!r} is not a view; use {self._VIEWS_IN_WORDS}")
        return file.data

    def _fetched_file(self, format_: Format, view: AnyView) -> File | None:
        views = (view,) if view == STRESS_VIEW else ("", view)
        return next((f for f in self._fetched if f.format == format_ and f.view in views), None)

    def _repr_png_(self) -> bytes:
        return bytes(self.picture())


class _BuiltOnSection(Built[_WithSection]):
    @property
    def resolved(self) -> Section:
        """The section with every default filled in. Sending it back builds the same thing."""
        return self.response.resolved

    @property
    def defaulted(self) -> Sequence[str]:
        return self.response.defaulted

    @property
    def report(self) -> SectionReport:
        return self.response.report

    @property
    def drawing(self) -> DrawingReport:
        """What was read from the drawing, and what was left out."""
        if not self.response.HasField("drawing"):
            raise AttributeError("the section was not read from a drawing")
        return self.response.drawing

    @property
    def analysis(self) -> Analysis:
        # An empty message would read as a section with no stiffness.
        if self.response.HasField("composite"):
            raise AttributeError("a composite has its analysis in `composite.analysis`")
        if not self.response.HasField("analysis"):
            raise AttributeError("there is no analysis; ask for one with `analyze=True`")
        return self.response.analysis

    @property
    def stresses(self) -> Stresses:
        if not self.response.HasField("stresses"):
            raise AttributeError("there are no stresses; ask for them with `loads`")
        return self.response.stresses

    @property
    def composite(self) -> Composite:
        if not self.response.HasField("composite"):
            raise AttributeError("this is no composite; give each of its solids a `material`")
        return self.response.composite

    def _data(self, format_: Format, view: AnyView) -> bytes:
        if view == STRESS_VIEW and not self.response.HasField("stresses"):
            raise ValueError("there is no contour plot; ask for one with `loads`")
        if view == STRESS_VIEW and format_ not in (FORMAT_PNG, FORMAT_SVG_DRAWING):
            raise ValueError("a contour plot's name must end in .png or .drawing.svg")
        return super()._data(format_, view)

    def _repr_png_(self) -> bytes:
        return bytes(self.picture(STRESS_VIEW if self.response.HasField("stresses") else "iso"))


class BuiltSection(_BuiltOnSection[api.BuildSectionResponse]):
    @property
    def outline(self) -> Outline:
        return self.response.outline

    def __repr__(self) -> str:
        return f"<BuiltSection {self.resolved.profile}, {self.report.section_area_mm2:g} mm2>"


class BuiltMember(_BuiltOnSection[api.BuildMemberResponse]):
    @property
    def member(self) -> Member:
        return self.response.member

    @property
    def pieces(self) -> Sequence[Piece]:
        """What to print, if the ends are keyed."""
        return self.response.pieces

    def __repr__(self) -> str:
        figures = f"{self.member.length_mm:g} mm, {self.member.total_mass_g:g} g"
        return f"<BuiltMember {self.resolved.profile}, {figures}>"


class BuiltPart(Built[api.BuildPartResponse]):
    @property
    def report(self) -> PartReport:
        if not self.response.HasField("report"):
            raise AttributeError("there is no report, since an Intent with extras is not built")
        return self.response.report

    @property
    def warnings(self) -> Sequence[PartWarning]:
        return self.response.warnings

    @property
    def mesh(self) -> DisplayMesh:
        if not self.response.HasField("mesh"):
            raise AttributeError("there is no mesh; ask for one with `include_mesh=True`")
        return self.response.mesh

    def face_of_triangle(self, index: int) -> Face:
        """Returns the report's face on which this triangle of `mesh` lies."""
        faces = self.mesh.triangle_faces
        # A picker gives -1 for a miss, which must not be taken for the last triangle.
        if not 0 <= index < len(faces):
            raise IndexError(f"there is no triangle {index}; the mesh has {len(faces)}")
        return self.report.faces[faces[index]]

    def _data(self, format_: Format, view: AnyView) -> bytes:
        if format_ != FORMAT_PNG or view in get_args(View) or self._fetched_file(format_, view):
            return super()._data(format_, view)
        files = self._fetch([], [view])
        if not files:
            raise ValueError("the service is of a release that draws only front, side, top and iso")
        return files[0].data

    def __repr__(self) -> str:
        is_built = self.response.HasField("report")
        volume = f"{self.report.volume_mm3:g} mm3" if is_built else "a script alone"
        return f"<BuiltPart {', '.join([volume, *(each.reason for each in self.warnings)])}>"


class BuiltFrame(Built[api.BuildFrameResponse]):
    _VIEWS_IN_WORDS = "iso, deflection or, for a frame that has pieces, pieces"

    @property
    def analysis(self) -> FrameAnalysis:
        return self.response.analysis

    @property
    def nodes(self) -> dict[str, NodeResult]:
        """The analysis of each node, by its id."""
        return {node.id: node for node in self.analysis.nodes}

    @property
    def members(self) -> dict[str, MemberResult]:
        """The analysis of each member, by its id."""
        return {member.id: member for member in self.analysis.members}

    @property
    def buckling_factor(self) -> float:
        """The factor on the loads at which the frame buckles. It is infinite if it never does."""
        is_set = self.analysis.HasField("buckling_factor")
        return self.analysis.buckling_factor if is_set else math.inf

    @property
    def pieces(self) -> Sequence[Piece]:
        return self.response.pieces

    @property
    def cut_list(self) -> Sequence[Cut]:
        return self.response.cut_list

    @property
    def stock_list(self) -> Sequence[Cut]:
        return self.response.stock_list

    @property
    def hardware(self) -> Sequence[Hardware]:
        return self.response.hardware

    @property
    def feet(self) -> Sequence[Foot]:
        return self.response.feet

    @property
    def assembly(self) -> Sequence[AssemblyStep]:
        return self.response.assembly

    @property
    def warnings(self) -> Sequence[PartWarning]:
        return self.response.warnings

    def __repr__(self) -> str:
        members = self.analysis.members
        deflection = max(member.max_deflection_mm for member in members)
        figures = [f"{len(members)} members", f"deflects {deflection:.3g} mm"]
        return f"<BuiltFrame {', '.join([*figures, *(each.reason for each in self.warnings)])}>"
