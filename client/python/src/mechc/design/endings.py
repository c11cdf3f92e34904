"""The ways in which a run can end, and their exit codes."""

from enum import IntEnum

import mechc
from mechc import for_models
from mechc.messages import Json


class Outcome(IntEnum):
    """Each outcome's value is the command's exit code."""

    DONE = 0
    UNEXPECTED = 1
    PLANNING_FAILED = 10
    REFUSED = 11
    BUILD_FAILED = 12
    TIMED_OUT = 13
    NEVER_PASSED = 14
    INTERRUPTED = 130
    TERMINATED = 143


class Stop(Exception):
    """Ends a run that did not succeed. Its fields are written to error.json."""

    def __init__(
        self, outcome: Outcome, reason: str, message: str, details: Json | None = None
    ) -> None:
        super().__init__(message)
        self.outcome = outcome
        self.reason = reason
        self.details = details or {}


def stop_for(error: mechc.Error) -> Stop:
    reason = error.reason or error.code.name
    if isinstance(error, mechc.Rejected):
        outcome = Outcome.BUILD_FAILED if reason.startswith("KERNEL_") else Outcome.REFUSED
        violations = for_models.rejection(error)["violations"]
        return Stop(outcome, reason, str(error), {"violations": violations})
    is_late = isinstance(error, mechc.TimedOut)
    return Stop(Outcome.TIMED_OUT if is_late else Outcome.BUILD_FAILED, reason, str(error))
