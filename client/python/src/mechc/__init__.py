"""A client for the Mechanical Compiler. It holds no geometry: every answer is the service's."""

from importlib.metadata import version

from mechc.client import AsyncClient, Client, build
from mechc.connection import Tls
from mechc.errors import (
    Error,
    FrameRejected,
    IntentRejected,
    ProfileRejected,
    Rejected,
    TimedOut,
    Unreachable,
    Violation,
)
from mechc.results import BuiltFrame, BuiltMember, BuiltPart, BuiltSection
from mechc.v1.progress_pb2 import Progress

__version__ = version("mechc")
__all__ = [
    "AsyncClient",
    "BuiltFrame",
    "BuiltMember",
    "BuiltPart",
    "BuiltSection",
    "Client",
    "Error",
    "FrameRejected",
    "IntentRejected",
    "ProfileRejected",
    "Progress",
    "Rejected",
    "TimedOut",
    "Tls",
    "Unreachable",
    "Violation",
    "build",
]
