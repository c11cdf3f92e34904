"""Markdown pages with generated blocks."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]

BLOCK = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def fill(page: Path, texts: dict[str, str]) -> None:
    old = page.read_text()
    if unmatched := {match[2] for match in BLOCK.finditer(old)} ^ texts.keys():
        raise SystemExit(f"the markers in {page} and its blocks differ in {sorted(unmatched)}")
    page.write_text(BLOCK.sub(lambda match: match[1] + texts[match[2]] + match[3], old))
