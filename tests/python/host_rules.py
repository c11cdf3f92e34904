"""What MCP hosts other than ours need of a tool's schema.

Codex's rules are from `codex-rs/tools/src/json_schema.rs` and `json_schema/compaction.rs` in
openai/codex, at 339e981. Gemini's are from `google/genai/_mcp_utils.py` in googleapis/python-genai,
at 01e3b2b, and from the API's errors as they are quoted in the issues of
google-gemini/gemini-cli and of other MCP servers.
"""

import json

CODEX_MOST_BYTES = 5000
# Codex drops or rewrites any other keyword, and Gemini refuses references that form a cycle.
SHARED = {"type", "description", "enum", "items", "minItems", "properties", "required"}
SHARED |= {"additionalProperties", "anyOf"}
DROPPED_BY_CODEX = {"default", "maxItems", "pattern"}
TYPES = ("string", "number", "integer", "boolean", "object", "array")


def faults_for_hosts(schema):
    size = codex_bytes(schema)
    return [f"{size} bytes"] * (size > CODEX_MOST_BYTES) + list(faults_in(schema, "$"))


def codex_bytes(schema):
    """Returns the size that Codex compares with its limit, as compact UTF-8."""
    return len(json.dumps(as_codex(schema), ensure_ascii=False, separators=(",", ":")).encode())


def as_codex(node):
    kept = {key: value for key, value in node.items() if key not in DROPPED_BY_CODEX}
    if node.get("type") == "object":
        kept["properties"] = {k: as_codex(v) for k, v in node.get("properties", {}).items()}
    if "items" in node:
        kept["items"] = as_codex(node["items"])
    if "anyOf" in node:
        kept["anyOf"] = [as_codex(each) for each in node["anyOf"]]
    return kept


def faults_in(node, path):
    kind, listed = node.get("type"), node.get("properties", {})
    others, words = node.get("additionalProperties"), node.get("enum")
    broken = {
        "keyword": set(node) - SHARED - DROPPED_BY_CODEX,
        "type": kind is not None if "anyOf" in node else kind not in TYPES,
        "enum": words is not None
        and not (kind == "string" and words and all(w and isinstance(w, str) for w in words)),
        # Codex would make it a list of strings.
        "no items": kind == "array" and "items" not in node,
        "required": set(node.get("required", [])) - set(listed),
        # Google's SDK takes this for a schema, and raises AttributeError.
        "boolean": isinstance(others, bool),
        # Codex would show only `"properties": {}`, which reads as if nothing may be in it.
        "not open": kind == "object" and path != "$" and not listed and others is None,
    }
    yield from (f"{path}: {rule}" for rule, is_broken in broken.items() if is_broken)
    children = listed | dict(enumerate(node.get("anyOf", [])))
    children |= {key: node[key] for key in ("items", "additionalProperties") if node.get(key)}
    for name, child in children.items():
        if isinstance(child, dict):
            yield from faults_in(child, f"{path}.{name}")
