"""The exceptions that a failed call raises."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

import grpc

from mechc.v1 import rejection_pb2


@dataclass(frozen=True)
class Violation:
    """One fault in a request. Sending it again with `parameter` at `limit` removes that fault."""

    parameter: str
    reason: str
    message: str
    value: float | None = None
    limit: float | None = None
    bound: Literal["min", "max"] | None = None
    unit: str = ""
    allowed: tuple[str, ...] = ()
    x_mm: float | None = None
    y_mm: float | None = None

    @classmethod
    def of(cls, sent: rejection_pb2.Violation) -> Self:
        """Converts the protobuf message. A number that is unset there becomes None, not 0."""
        names = ("value", "limit", "x_mm", "y_mm")
        numbers = {name: getattr(sent, name) for name in names if sent.HasField(name)}
        return cls(
            sent.parameter,
            sent.reason,
            sent.message,
            bound=_BOUNDS.get(sent.bound),
            unit=sent.unit,
            allowed=tuple(sent.allowed),
            **numbers,
        )


_BOUNDS: dict[int, Literal["min", "max"]] = {
    rejection_pb2.BOUND_MIN: "min",
    rejection_pb2.BOUND_MAX: "max",
}


class Error(Exception):
    """A call that failed. `reason` is the service's stable code for the cause, or is empty."""

    def __init__(
        self,
        message: str,
        code: grpc.StatusCode = grpc.StatusCode.UNKNOWN,
        reason: str = "",
        retry_after_s: float | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason
        self.retry_after_s = retry_after_s


class Unreachable(Error):
    """Nothing answers at the endpoint."""


class TimedOut(Error):
    """The call's deadline passed, or the server's own limit on a job did.

    The message names the step that a part was on.
    """


class Rejected(Error):
    """The request cannot be built. The message is enough to mend it."""

    def __init__(
        self, message: str, violations: Sequence[Violation] = (), omitted_count: int = 0
    ) -> None:
        reason = violations[0].reason if violations else ""
        super().__init__(message, grpc.StatusCode.INVALID_ARGUMENT, reason)
        self.violations = tuple(violations)
        self.omitted_count = omitted_count

    @classmethod
    def because(cls, parameter: str, reason: str, message: str) -> Self:
        """Makes a rejection on the client's side, for a request that cannot even be sent."""
        return cls(message, [Violation(parameter, reason, message)])


class ProfileRejected(Rejected):
    """A section, a member or a whole batch cannot be built."""


class IntentRejected(Rejected):
    """A part cannot be built."""


class FrameRejected(Rejected):
    """A frame cannot be built, or cannot carry its loads."""
