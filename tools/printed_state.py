"""Digests of the state that `replay --until` prints, which a later release may add fields to."""

import json
from hashlib import sha256
from typing import Any

Fields = dict[str, Any]  # each field's name, with the fields inside it

_BY_ID = ("characters", "vehicles", "doors", "loose", "orders", "items", "points", "initiative")
_ANY_ID = "*"


def fields_of(value: Any, found: Fields, by_id: bool = False) -> None:
    """Add the names of a value's fields to `found`, at every depth."""
    if isinstance(value, list):
        for each in value:
            fields_of(each, found)
    elif isinstance(value, dict):
        for name, each in value.items():
            if by_id:
                fields_of(each, found.setdefault(_ANY_ID, {}))
            else:
                fields_of(each, found.setdefault(name, {}), by_id=name in _BY_ID)


def only(value: Any, fields: Fields) -> Any:
    """A value without the fields that were added since `fields` was listed."""
    if isinstance(value, list):
        return [only(each, fields) for each in value]
    if not isinstance(value, dict):
        return value
    if _ANY_ID in fields:
        return {key: only(each, fields[_ANY_ID]) for key, each in value.items()}
    return {name: only(each, fields[name]) for name, each in value.items() if name in fields}


def digest_of(state: Any) -> str:
    return sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()[:8]
