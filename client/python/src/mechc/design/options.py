"""The command line of `mechc-design`."""

import argparse
from collections.abc import Callable
from typing import NoReturn

import mechc
from mechc.connection import DEFAULT_TIMEOUT_S, checked_timeout
from mechc.design.environment import KEY, Key, variable
from mechc.design.tokens import LEAST_TOKENS
from mechc.files import user_path
from mechc.private_server import ENDPOINT_HELP
from mechc.typing_mistakes import number_argument

DEFAULT_MODEL = "claude-opus-5-5"
MOST_LETTERS = 10_000

_EPILOG = """\
The key is ANTHROPIC_API_KEY, from the environment or from ./.env. The run's folder is printed.

exit codes: 0 done, 1 no key or unexpected, 2 usage, 10 planning failed, 11 refused,
  12 build failed, 13 timed out, 14 never passed, 130 interrupted, 143 terminated
"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Hides the API key, because the message quotes what was typed."""
        super().error(Key(variable(KEY)).hidden_in(message))


def parser() -> argparse.ArgumentParser:
    result = _Parser(
        prog="mechc-design",
        description="Turns a sentence into a checked part, with a language model.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # A flag that is added later could break an abbreviation.
    )
    add = result.add_argument
    add("sentence", nargs="*", help="the part to make, or with --from the change to it")
    add("--version", action="version", version=mechc.__version__)
    add("--out", type=user_path, default="output", metavar="FOLDER", help="holds the runs (output)")
    add(
        "--from",
        dest="earlier",
        type=user_path,
        metavar="RUN",
        help="an earlier run to start from",
    )
    add(
        "--set",
        type=_assignment,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="with --from, a parameter's new value; no model is called",
    )
    add("--score", action="store_true", help="run a dozen requests with known volumes")
    add("--no-ask", action="store_true", help="assume, even at a terminal")
    add("--max-iter", type=_at_least(1), default=3, metavar="N", help="the most rounds (3)")
    add(
        "--token-budget",
        type=_at_least(LEAST_TOKENS),
        default=300_000,
        metavar="N",
        help="no request is sent once a run has used these (300000)",
    )
    add("--model", metavar="NAME", help=f"else MECHC_MODEL, else {DEFAULT_MODEL}")
    add("--base-url", metavar="URL", help="else ANTHROPIC_BASE_URL, else Anthropic's API")
    add("--model-timeout", type=_seconds, default=600, metavar="SECONDS", help="for a reply (600)")
    add(
        "--retries", type=_at_least(0), default=4, metavar="N", help="of a request to the model (4)"
    )
    add("--endpoint", metavar="HOST:PORT", help=ENDPOINT_HELP)
    add(
        "--timeout",
        type=_seconds,
        default=DEFAULT_TIMEOUT_S,
        metavar="SECONDS",
        help=f"for a call to the service ({DEFAULT_TIMEOUT_S:g})",
    )
    return result


def sentence_in(options: argparse.Namespace) -> str:
    """Returns the request's sentence. It is empty with --set or --score, which take its place."""
    sentence = " ".join(options.sentence).strip()
    if [bool(sentence), bool(options.set), options.score].count(True) != 1:
        raise ValueError("give one of a sentence, --set and --score")
    if options.set and not options.earlier:
        raise ValueError("--set needs --from RUN")
    if options.score and options.earlier:
        raise ValueError("--score takes no --from")
    if len(sentence) > MOST_LETTERS:
        raise ValueError(f"the sentence has {len(sentence)} letters, but may have {MOST_LETTERS}")
    try:
        return sentence.encode().decode()
    except UnicodeError:
        raise ValueError("the sentence is not UTF-8 text") from None


def _assignment(text: str) -> tuple[str, str]:
    name, _, value = map(str.strip, text.partition("="))
    if not name or not value:
        raise argparse.ArgumentTypeError("it must be NAME=VALUE, such as size=60")
    return name, value


def _at_least(least: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        number_argument(text)
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"it is {text} but must be at least {least}")
        return int(text)

    return count


def _seconds(text: str) -> float:
    try:
        return checked_timeout(number_argument(text))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
