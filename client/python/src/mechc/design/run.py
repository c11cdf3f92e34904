"""A run owns its folder, builds the parts, keeps the best of them, and records how it ended."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import mechc
from mechc import for_models
from mechc.design import interrupts, terminal
from mechc.design.candidate import Candidate, Plan
from mechc.design.earlier_run import EarlierRun
from mechc.design.endings import Outcome, Stop, stop_for
from mechc.design.environment import Key
from mechc.design.run_folder import PART_FILES, RunFolder, now
from mechc.design.sections import sections_for
from mechc.design.tokens import no_tokens
from mechc.v1.file_pb2 import FORMAT_BUILD123D, FORMAT_NX_JOURNAL, Format


class Run:
    def __init__(
        self, out: Path, client: mechc.Client, key: Key, sentence: str, earlier: EarlierRun | None
    ) -> None:
        self.client = client
        self.key = key
        self.sentence = key.hidden_in(sentence)
        self.earlier = earlier
        self.request = earlier.request if earlier else ""
        self.round = 0
        self.best: Candidate | None = None
        self.stop: Stop | None = None
        self.folder = RunFolder(out, sentence, key)
        self.add_to_request(self.sentence)
        self.folder.update_status(
            outcome="running",
            exit_code=None,
            release=mechc.__version__,
            started_at=now(),
            ended_at=None,
            earlier_run=earlier.name if earlier else None,
            model=None,
            prompts=None,
            rounds=0,
            assumptions=[],
            rewritten=[],
            part=None,
            tokens=no_tokens(),
        )
        self.folder.trace("started")

    @property
    def outcome(self) -> Outcome:
        return self.stop.outcome if self.stop else Outcome.DONE

    def add_to_request(self, line: str) -> None:
        self.request = f"{self.request}\n{self.key.hidden_in(line)}".strip()
        self.folder.write_request(self.request)

    def say(self, text: str) -> None:
        terminal.say(self.key.hidden_in(text))

    def build(self, plan: Plan) -> Candidate:
        """Builds one round's plan. Until a part is kept, the folder holds the latest Intent."""
        self.round += 1
        self.folder.update_status(rounds=self.round)
        if not self.best:
            self.folder.write_plan(plan)
        try:
            candidate = self._built(plan)
        except mechc.Rejected as rejected:
            self.folder.trace("rejected", round=self.round, **for_models.rejection(rejected))
            raise
        part = candidate.part
        self.folder.trace("built", round=self.round, **for_models.findings(part))
        self.say(f"Round {self.round}: built {part.report.volume_mm3:.6g} mm3.")
        for warning in part.warnings:
            self.say(f"Round {self.round}: warning: {warning.message}")
        return candidate

    def with_sections(self, candidate: Candidate) -> Candidate:
        """Adds pictures of a hollow part's inside, which takes one more build."""
        views = sections_for(candidate.part.report)
        if not views:
            return candidate
        try:
            with interrupts.waiting():
                drawn = self.client.build_part(candidate.plan.intent, views=views)
        except (mechc.Rejected, mechc.TimedOut) as error:
            self.say(f"Round {self.round}: the part is judged with no section: {error}")
            return candidate
        return replace(candidate, sections=tuple(drawn.files))

    def keep_if_best(self, candidate: Candidate) -> None:
        if self.best and self.best.rank > candidate.rank:
            return
        self.folder.write_part(candidate)
        self.best = candidate

    def complete(self, work: Callable[["Run"], None]) -> None:
        """Does the work, and records how it ended, whatever happens in it."""
        try:
            work(self)
        except (Exception, interrupts.Interrupted) as error:
            self.stop = self._stop_for(error)
        ending = {"outcome": self.outcome.name.lower(), "exit_code": self.outcome.value}
        self._sum_up()
        with suppress(OSError):  # On a full disk, the status below must still be attempted.
            if stop := self.stop:
                cause = {"reason": stop.reason, "message": str(stop)} | stop.details
                self.folder.write_error(**ending, **cause)
            self.folder.trace("ended", **ending)
        self.folder.update_status(**ending, ended_at=now())

    def _built(self, plan: Plan) -> Candidate:
        """Builds the plan, without the journal or the script if that cannot express it."""
        why_not: dict[Format, str] = {}
        with interrupts.waiting():
            while True:
                formats = [each for each in PART_FILES if each not in why_not]
                try:
                    part = self.client.build_part(plan.intent, formats=formats)
                    return Candidate(self.round, plan, part, why_not)
                except mechc.Rejected as rejected:
                    # A journal's refusal names a step, and a script's names `formats`.
                    is_script = rejected.violations[0].parameter == "formats"
                    refused = FORMAT_BUILD123D if is_script else FORMAT_NX_JOURNAL
                    if rejected.reason != "UNSUPPORTED_FORMAT" or refused in why_not:
                        raise
                    why_not[refused] = str(rejected)

    def _stop_for(self, error: BaseException) -> Stop:
        if isinstance(error, interrupts.Interrupted):
            name = error.signal.name
            return Stop(Outcome(128 + error.signal), name, f"the run was ended by {name}")
        stop = stop_for(error) if isinstance(error, mechc.Error) else error
        if not isinstance(stop, Stop):
            details = {"traceback": traceback.format_exception(error)}
            return Stop(
                Outcome.UNEXPECTED, "UNEXPECTED", f"{type(error).__name__}: {error}", details
            )
        if self.best and stop.outcome in (Outcome.PLANNING_FAILED, Outcome.REFUSED):
            stop.outcome = Outcome.NEVER_PASSED
        return stop

    def _sum_up(self) -> None:
        if best := self.best:
            for assumption in best.plan.assumptions:
                is_old = self.earlier and assumption in self.earlier.assumptions
                self.say(f"{'Assumed before this change' if is_old else 'Assumed'}: {assumption}")
            for refused, why in best.why_not.items():
                self.say(f"There is no {PART_FILES[refused]}: {why}")
        if self.stop:
            self.say(f"mechc-design: {self.outcome.name.lower().replace('_', ' ')}: {self.stop}")
            if best:
                self.say(f"The part of round {best.round} is kept.")
