"""The results of one round: a plan, the part built from it, and the verdict on that part."""

from dataclasses import dataclass

from mechc import for_models
from mechc.messages import Json
from mechc.results import BuiltPart
from mechc.v1.file_pb2 import FORMAT_BUILD123D, FORMAT_NX_JOURNAL, File, Format


@dataclass(frozen=True)
class Plan:
    intent: Json
    assumptions: list[str]


@dataclass(frozen=True)
class Verdict:
    score: int
    issues: list[Json]

    @property
    def passed(self) -> bool:
        return not self.issues


@dataclass(frozen=True)
class Candidate:
    round: int
    plan: Plan
    part: BuiltPart
    why_not: dict["Format", str]  # This says why each format that is missing was refused.
    verdict: Verdict | None = None
    sections: tuple[File, ...] = ()

    @property
    def rank(self) -> tuple[int, int]:
        """Ranks by score, with unjudged parts lowest. The later round wins a tie."""
        return self.verdict.score if self.verdict else -1, self.round

    def summary(self) -> Json:
        """Returns the `part` entry of status.json."""
        return {
            "round": self.round,
            "volume_mm3": self.part.report.volume_mm3,
            "warnings": for_models.warnings(self.part),
            "passed": self.verdict.passed if self.verdict else None,
            "score": self.verdict.score if self.verdict else None,
            "issues": self.verdict.issues if self.verdict else [],
            "why_no_journal": self.why_not.get(FORMAT_NX_JOURNAL),
            "why_no_script": self.why_not.get(FORMAT_BUILD123D),
        }
