"""What the name of a result's case says (docs/internals/protocol.md)."""


def without_variant(case: str) -> str:
    """`name` of `name[variant]`: the case as its source declares it."""
    return case.partition("[")[0]


def plain_forms(case: str) -> set[str]:
    """What the plain form of a case in some mode may be called: a RUN line's variant is first."""
    name, _, variant = case.removesuffix("]").partition("[")
    return {name, f"{name}[{variant.partition('+')[0]}]"} - {case} if variant else set()


def is_outside_cases(case: str) -> bool:
    """Whether this is `(file)` or `(exit)`, which no source declares."""
    return case.startswith("(")


def globs_with_variants(text: str) -> tuple[str, ...]:
    """The value of --case."""
    return tuple(glob.strip() for glob in text.split(",") if glob.strip())


def globs_in(text: str) -> tuple[str, ...]:
    """The part of each glob of --case that a declared case must match."""
    return tuple(map(without_variant, globs_with_variants(text)))
