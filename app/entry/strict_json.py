"""JSON that can be read only one way."""

import json
from collections import Counter
from typing import Any

from pydantic_core import from_json

from app.entry.problems import Problem, Refusal


def parse_json(text: str | bytes) -> Any:
    try:
        from_json(text)  # unlike the standard library, it limits nesting and refuses broken Unicode
    except ValueError as error:
        raise Refusal([Problem((), "invalid_json", f"It is not valid JSON: {error}.")]) from None
    return json.loads(text, object_pairs_hook=_without_repeats)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values = dict(pairs)
    if len(values) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal([Problem((key[:40],), "repeated_key", "This key is given twice in one object.")])
    return values
