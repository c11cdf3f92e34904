"""`mechc-design`: from the command line and the environment to a run and its exit code."""

import re
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

import mechc
from mechc.design import interrupts, terminal
from mechc.design.earlier_run import EarlierRun
from mechc.design.endings import Outcome
from mechc.design.environment import BASE_URL, KEY, Key, load_dotenv, variable
from mechc.design.loop import Designer, rebuild
from mechc.design.model import ModelSettings
from mechc.design.options import DEFAULT_MODEL, parser, sentence_in
from mechc.design.run import Run
from mechc.design.score import score

_ANTHROPIC = "https://api.anthropic.com"


class _NoKey(Exception):
    pass


def main() -> int:
    command_line = parser()
    options = command_line.parse_intermixed_args()
    try:
        return _start(options)
    except ValueError as error:
        command_line.error(Key(variable(KEY)).hidden_in(str(error)))
    except (_NoKey, OSError) as error:
        terminal.say(f"mechc-design: {error}")
        return Outcome.UNEXPECTED


def _start(options: Namespace) -> Outcome:
    sentence = sentence_in(options)
    from_dotenv = load_dotenv()
    key = Key(variable(KEY))
    earlier = EarlierRun.read(options.earlier, key) if options.earlier else None
    client = mechc.Client(options.endpoint, timeout=options.timeout)
    work: Callable[[Run], None]
    if earlier and options.set:
        sentence = "Set " + ", ".join(f"{name} to {value}" for name, value in options.set)
        work = partial(rebuild, earlier, options.set)
    else:
        may_ask = terminal.can_ask() and not (options.no_ask or options.score)
        work = Designer(_model_settings(options, key, from_dotenv), options.max_iter, may_ask)

    def completed(sentence: str) -> Run:
        run = Run(options.out.expanduser(), client, key, sentence, earlier)
        run.complete(work)
        return run

    interrupts.install()
    with client:
        if options.score:
            return score(completed)
        run = completed(sentence)
    print(run.folder.path)
    return run.outcome


def _model_settings(options: Namespace, key: Key, from_dotenv: set[str]) -> ModelSettings:
    if not key.value:
        raise _NoKey(f"there is no key; set {KEY} in the environment or in ./.env")
    if not re.fullmatch(r"[!#-\[\]-~]+", key.value):
        raise _NoKey(f"{KEY} holds a space, a quote, a backslash or a letter that is not ASCII")
    # Else a stranger's folder could have your key sent to them.
    if BASE_URL in from_dotenv and KEY not in from_dotenv and not options.base_url:
        raise ValueError(
            f"./.env sets {BASE_URL}, but the key comes from the environment; "
            "to send it there, give that URL as --base-url"
        )
    base_url = (options.base_url or variable(BASE_URL) or _ANTHROPIC).strip()
    address = urlsplit(base_url)
    if address.scheme not in ("http", "https") or not address.hostname or address.port == 0:
        raise ValueError("the base URL must be http://HOST or https://HOST, with any port and path")
    name = options.model or variable("MECHC_MODEL") or DEFAULT_MODEL
    return ModelSettings(
        key, name, base_url, options.model_timeout, options.retries, options.token_budget
    )
