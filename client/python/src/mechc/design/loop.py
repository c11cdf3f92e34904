"""Plans, builds and judges in rounds."""

from contextlib import closing
from dataclasses import asdict, dataclass, replace
from functools import partial

import mechc
from mechc import for_models
from mechc.design import interrupts, terminal
from mechc.design.conversation import PROMPTS
from mechc.design.endings import Outcome, Stop
from mechc.design.evaluator import judge
from mechc.design.migration import migrated
from mechc.design.model import Model
from mechc.design.model_settings import ModelSettings
from mechc.design.planner import Planner
from mechc.design.run import Run
from mechc.messages import Json


@dataclass(frozen=True)
class Designer:
    settings: ModelSettings
    most_rounds: int
    may_ask: bool

    def __call__(self, run: Run) -> None:
        run.folder.update_status(model=self.settings.name, prompts=PROMPTS)
        with interrupts.waiting():  # This comes first, so no token is spent if the service is down.
            schema, listed = run.client.get_intent_schema(), run.client.list_profiles()
        earlier = run.earlier and replace(run.earlier, intent=migrated(run.earlier.intent, run))
        with closing(Model(self.settings, run.folder)) as model:
            ask = partial(_ask, run) if self.may_ask else None
            planner = Planner(model, run.folder, schema, listed, ask, earlier)
            planner.begin(run.sentence)
            self._run_rounds(run, model, planner)

    def _run_rounds(self, run: Run, model: Model, planner: Planner) -> None:
        warned_of: list[Json] = []
        while run.round < self.most_rounds:
            run.say(f"Round {run.round + 1}: planning.")
            try:
                candidate = run.build(planner.propose())
            except mechc.Rejected as rejected:
                if run.round == self.most_rounds and not run.best:
                    raise
                run.say(f"Round {run.round}: rejected: {rejected}")
                planner.give_feedback(for_models.rejection(rejected), is_error=True)
                continue
            run.keep_if_best(candidate)
            findings = for_models.findings(candidate.part)
            # A name that the pictures cannot draw is no fault of the part, so it costs no round.
            warnings = [each for each in findings["warnings"] if each["reason"] != "NAME_NOT_DRAWN"]
            # The planner gets each warning once. If it stays, the evaluator judges it.
            if any(each not in warned_of for each in warnings) and run.round < self.most_rounds:
                warned_of += warnings
                planner.give_feedback(findings)
                continue
            candidate = run.with_sections(candidate)
            verdict = judge(model, run.folder, run.request, candidate)
            run.folder.trace("judged", round=run.round, passed=verdict.passed, **asdict(verdict))
            run.keep_if_best(replace(candidate, verdict=verdict))
            if verdict.passed:
                run.say(f"Round {run.round}: passed.")
                return
            for issue in verdict.issues:
                run.say(f"Round {run.round}: critique: {issue['problem']}")
            planner.give_feedback({"critique": asdict(verdict), **findings})
        message = f"no part had passed by round {run.round}; see --max-iter"
        raise Stop(Outcome.NEVER_PASSED, "MAX_ITER", message)


def _ask(run: Run, question: str) -> str:
    answer = run.key.hidden_in(terminal.ask(question))
    if answer:  # The evaluator and later runs need the answer too.
        run.add_to_request(f"Asked: {' '.join(question.split())} Answered: {answer}")
    return answer
