"""The model as msgspec's types, which decode fast and refuse what the format does not have.

`python -m syclit.results.strict` prints docs/results.schema.json.
"""

import dataclasses
import operator
from functools import cache, reduce
from inspect import isfunction
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec

from syclit.results import model


def _field(field: dataclasses.Field[Any]) -> Any:
    kind: Any = field.type
    if field.default_factory is not dataclasses.MISSING:
        return field.name, _as_struct(kind), msgspec.field(default_factory=field.default_factory)
    default = () if field.default is dataclasses.MISSING else (field.default,)
    return field.name, _as_struct(kind), *default


@cache
def _as_struct(kind: Any) -> Any:
    """The struct has the same methods, and `dataclasses.replace` and `fields` work on it."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return Annotated[arguments[0], msgspec.Meta(ge=arguments[1].least)]
    if origin in (Union, UnionType):
        return reduce(operator.or_, map(_as_struct, arguments))
    if origin and origin is not Literal:
        return origin[tuple(map(_as_struct, arguments))]
    if not dataclasses.is_dataclass(kind):
        return kind
    assert isinstance(kind, type)
    shared = {
        name: value
        for name, value in vars(kind).items()
        if name in ("__doc__", "__dataclass_fields__")
        or isinstance(value, property)
        or (isfunction(value) and not name.startswith("__"))
    }
    return msgspec.defstruct(
        kind.__name__,
        list(map(_field, dataclasses.fields(kind))),
        namespace=shared,
        rename=model.KEYS,
        forbid_unknown_fields=True,
        omit_defaults=True,
        gc=False,
    )


def decode(data: bytes) -> model.Run:
    run: model.Run = msgspec.json.decode(data, type=_as_struct(model.Run))
    return run


def schema() -> dict[str, Any]:
    draft = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": draft, **msgspec.json.schema(_as_struct(model.Run))}


if __name__ == "__main__":
    print(msgspec.json.format(msgspec.json.encode(schema())).decode())
