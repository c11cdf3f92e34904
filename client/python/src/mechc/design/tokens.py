"""How a run counts its tokens."""

LEAST_TOKENS = 1000  # With fewer left, no reply would be whole.

# Each name in status.json, and the API's for it.
KINDS = {
    "input": "input_tokens",
    "cache_write": "cache_creation_input_tokens",
    "cache_read": "cache_read_input_tokens",
    "output": "output_tokens",
}


def no_tokens() -> dict[str, int]:
    return dict.fromkeys([*KINDS, "total"], 0)
