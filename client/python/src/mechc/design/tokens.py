"""The kinds of token that a run counts."""

LEAST_TOKENS = 1000  # With fewer tokens left, every reply would be cut off.

# This maps each name in status.json to the API's name for it.
KINDS = {
    "input": "input_tokens",
    "cache_write": "cache_creation_input_tokens",
    "cache_read": "cache_read_input_tokens",
    "output": "output_tokens",
}


def no_tokens() -> dict[str, int]:
    return dict.fromkeys([*KINDS, "total"], 0)
