"""Names the usual mistakes of people and language models in text that a parser has refused.

client/cli/json_mistakes.cc and core/rejection/number_mistakes.cc do the same for the C++ programs.
"""

import argparse
import json
import re
from collections import deque
from itertools import takewhile

_USE_STRAIGHT_QUOTES = "JSON puts text in straight double quotes"
_LEAVE_OUT_UNIT = (
    """write a bare number in the field's own unit, or in an Intent text such as "2 in\""""
)
_USE_POINT = "write a point, as in 1.5, and no comma between thousands"
_INCH = "\"|''|\u201d|\u2033"
_CURLY = "\u201c\u201d\u201e\u2018\u2019"

# Each pattern is tried at the start of a token, and no valid JSON matches it there. Its group
# starts at the place to report.
_JSON_MISTAKES = (
    ("(```|~~~)", "a Markdown fence", "keep only the JSON between the fences"),
    (r"(//|/\*|#)", "a comment", "JSON has none, so remove it"),
    (r":\s*-?\d[\d.]*(,)\d", "a decimal comma", _USE_POINT),
    (r"(,)\s*[\]}]", "a trailing comma", "remove it"),
    (rf"-?\d[\d./]* ?({_INCH})\s*[,\]}}]", "an inch mark", _LEAVE_OUT_UNIT),
    (
        r'"[^"\n]*\d ?(")(?:"\s*[,\]}]| *(?:[^\W\d_]|[*/+)-]))',
        "an inch mark inside text",
        r'write the unit as in "2 in", or the mark as \"',
    ),
    (
        r"-?\d[\d.]*(?:[eE][+-]?\d+)? *((?:[a-df-zA-DF-Zµ°%][\w/]*|['\u2032])\s*[,\]}])",
        "a unit after a number",
        _LEAVE_OUT_UNIT,
    ),
    (
        r"-?\d[\d.]*(?: \d+)? *([/*]) *\d",
        "a fraction or a product",
        'write one number, or in an Intent text such as "5/8 in"',
    ),
    ("(')", "a single quote", _USE_STRAIGHT_QUOTES),
    (f"([{_CURLY}])", "a curly quote", _USE_STRAIGHT_QUOTES),
    (r'"[^"\n]*([\u201c\u201d])\s*[:,\]}][^"\n]*(?:\n|"\w)', "a curly quote", _USE_STRAIGHT_QUOTES),
    (r"(True|False|None)\b", "a word of Python's", "write true, false or null"),
    (r"[{,]\s*([A-Za-z_]\w*)\s*:", "a name without quotes", _USE_STRAIGHT_QUOTES),
    ("([\xa0\u202f\u200b])", "a no-break or zero-width space", "use a plain space"),
    (
        r"(\+\.?\d|-?\.\d|-?0\d|-?\d+\.(?:\D|$))",
        "a number that JSON does not allow",
        "write it as 0.5 or 5, with a digit on each side of a point, and no + or extra 0 in front",
    ),
)
_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[\w.+-]+|\S', re.ASCII)
# A mistake may start this many tokens before the parser stops, as the colon does in `: 1,5`.
_TOKENS_TO_TRY = 4
_MOST_LETTERS = 1000  # Only this much is matched, or matching could take quadratic time.


def mistake_in_json(error: json.JSONDecodeError) -> str:
    """Names the mistake, with its line and column. An unknown one gets the parser's own words."""
    text = error.doc
    if not text.strip():
        return "it is empty"
    tokens = takewhile(lambda start: start <= error.pos, (t.start() for t in _TOKEN.finditer(text)))
    starts = list(deque(tokens, _TOKENS_TO_TRY))
    # A language model may write a sentence before its fence.
    if fence := re.match(r"[^{\[]*?\n(```)", text):
        starts.insert(0, fence.start(1))
    for start in starts:
        for pattern, name, cure in _JSON_MISTAKES:
            if found := re.match(pattern, text[start : start + _MOST_LETTERS]):
                place = json.JSONDecodeError(name, text, start + found.start(1))
                return f"line {place.lineno}, column {place.colno} has {name}; {cure}"
    is_after = error.msg == "Extra data"
    if is_after or (len(starts) == 1 and "{" in text[error.pos + 1 :]):
        name = f"text {'after' if is_after else 'before'} the JSON"
        return f"line {error.lineno}, column {error.colno} has {name}; keep only the JSON"
    return str(error)


def mistake_in_number(value: object) -> str:
    """Returns words to end a message about text that should be a number. They may be empty."""
    for pattern, words in (
        (r"\d,\d", f"it has a decimal comma, so {_USE_POINT}"),
        (rf"""^\s*["'{_CURLY}]""", "it is in quotes, so remove them"),
        (rf"\d\s*(?:{_INCH})", "it has an inch mark, so write a bare number in the field's unit"),
        (r"\d\s*['\u2019\u2032]", "it has a foot mark, so write a bare number in the field's unit"),
        (
            r"\d *(?:[^\W\d_]+\d?|[°%]) *$",
            "it has a unit, so write a bare number in the field's own",
        ),
    ):
        if isinstance(value, str) and re.search(pattern, value[:_MOST_LETTERS]):
            return f"; {words}"
    return ""


def number_argument(text: str) -> float:
    """Parses a bare number. It serves as the `type` of an argparse option."""
    try:
        return float(text)
    except ValueError:
        message = f"{text!r} is not a number{mistake_in_number(text)}"
        raise argparse.ArgumentTypeError(message) from None


def mistake_in_object(value: object) -> str:
    """Returns words to end a message about JSON text that was given in place of an object."""
    if not isinstance(value, str) or "{" not in value:
        return ""
    advice = "; give the object itself, and not its JSON as text"
    try:
        json.loads(value)
    except json.JSONDecodeError as error:
        return f"{advice}. In that text, {mistake_in_json(error)}"
    except (RecursionError, ValueError):
        pass
    return advice
