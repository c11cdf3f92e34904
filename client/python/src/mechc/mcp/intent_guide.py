"""Answers `describe_intent` with the pieces of the Intent's published schema that are asked for."""

from collections.abc import Iterator

from mechc.messages import Json

_USUAL_LISTS = ("steps", "sketches")


def described(published: Json, topics: list[str]) -> Json:
    """Returns each topic's schema and the definitions that it uses. With none, an overview."""
    index = _index(published)
    if not topics:
        return _overview(published, index)
    found = {name: index[name] for topic in topics for name in _names_for(topic, index)}
    definitions: Json = {}
    waiting = list(_references(found))
    for name in waiting:
        if name not in definitions and name not in found:
            definitions[name] = published["$defs"][name]
            waiting += _references(definitions[name])
    return found | ({"$defs": definitions} if definitions else {})


def kinds_in(field: Json) -> Json:
    """Returns the schema of each kind that a field of the Intent lists, by the kind's name."""
    choices = field.get("items", {}).get("anyOf", [])
    return {each["properties"]["kind"]["const"]: each for each in choices}


def fields_of(published: Json) -> Json:
    """Returns the Intent's fields but for `extras`, which is code."""
    return {name: field for name, field in published["properties"].items() if name != "extras"}


def _index(published: Json) -> Json:
    """Returns every topic: a field, a kind such as `steps.hole`, or a definition."""
    index: Json = dict(published["$defs"])
    for name, field in fields_of(published).items():
        index[name] = field
        if kinds := kinds_in(field):
            summary = {kind: each["description"] for kind, each in kinds.items()}
            index[name] = {k: v for k, v in field.items() if k != "items"} | {"kinds": summary}
            index |= {f"{name}.{kind}": each for kind, each in kinds.items()}
    return index


def _overview(published: Json, index: Json) -> Json:
    fields = {name: field["description"] for name, field in fields_of(published).items()}
    return {
        "intent": published["description"],
        "fields": fields | {name: index[name] for name in _USUAL_LISTS},
        "definitions": list(published["$defs"]),
        "topics": "Ask for any field, kind or definition by its name. A kind of a feature or a "
        "modifier is asked for as features.box or modifiers.hole.",
    }


def _names_for(topic: str, index: Json) -> list[str]:
    """Returns all that a word may mean, as `combine` is both a step and a sketch."""
    word = topic.strip().lower().removeprefix("#/$defs/")
    meanings = [*(f"{each}.{word}" for each in _USUAL_LISTS), word]
    if names := [name for name in meanings if name in index]:
        return names
    raise ValueError(f"there is no topic {topic[:64]!r}; there are {', '.join(index)}")


def _references(schema: object) -> Iterator[str]:
    if isinstance(schema, dict):
        if (target := schema.get("$ref", "")).startswith("#/$defs/"):
            yield target.removeprefix("#/$defs/")
        schema = list(schema.values())
    if isinstance(schema, list):
        for each in schema:
            yield from _references(each)
