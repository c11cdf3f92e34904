"""The entry point of `mechc-design`. It reads the options, runs, and returns the exit code."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial

import mechc
from mechc.design import interrupts, terminal
from mechc.design.earlier_run import EarlierRun
from mechc.design.endings import Outcome
from mechc.design.environment import KEY, Key, load_dotenv, variable
from mechc.design.model_settings import ModelSettings, NoKey, model_settings
from mechc.design.options import parser, sentence_in
from mechc.design.rebuild import rebuild
from mechc.design.run import Run
from mechc.design.score import score
from mechc.private_server import endpoint_or_private


def main() -> int:
    command_line = parser()
    options = command_line.parse_intermixed_args()
    try:
        return _start(options)
    except ValueError as error:
        command_line.error(str(error))
    except (NoKey, OSError) as error:
        terminal.say(f"mechc-design: {error}")
        return Outcome.UNEXPECTED


def _start(options: Namespace) -> Outcome:
    sentence = sentence_in(options)
    from_dotenv = load_dotenv()
    key = Key(variable(KEY))
    earlier = EarlierRun.read(options.earlier, key) if options.earlier else None
    work: Callable[[Run], None]
    if earlier and options.set:
        sentence = "Set " + ", ".join(f"{name} to {value}" for name, value in options.set)
        work = partial(rebuild, earlier, options.set)
    else:
        work = _designer(options, model_settings(options, key, from_dotenv))

    with (
        endpoint_or_private(options.endpoint) as endpoint,
        mechc.Client(endpoint, timeout=options.timeout) as client,
    ):

        def started(sentence: str) -> Run:
            return Run(options.out, client, key, sentence, earlier)

        interrupts.install()
        if options.score:
            return score(started, work)
        run = started(sentence)
        try:
            run.complete(work)
        finally:
            print(run.folder.path)
    return run.outcome


def _designer(options: Namespace, settings: ModelSettings) -> Callable[[Run], None]:
    from mechc.design.loop import Designer  # Only here, since the SDK takes seconds to load.

    may_ask = terminal.can_ask() and not (options.no_ask or options.score)
    return Designer(settings, options.max_iter, may_ask)
