"""Which layer a failure through SYCL lies in, from the same case directly on the driver."""

from syclit.results import symptoms
from syclit.results.model import Blame, Result


def _unknown(why: str) -> Blame:
    return Blame("unknown", why)


def assign(result: Result, direct: Result | None, has_own_kernels: bool) -> Blame:
    """Both results are of several runs, and `direct` has had no expectations applied."""
    if not direct or not direct.judged:
        why = (direct.reason or direct.status) if direct else "no such device or case"
        return _unknown(f"it cannot be run directly on the driver: {why}")
    if result.status == "flaky":
        return _unknown("it fails in only some runs, so a run on the driver proves nothing")
    if direct.status == "flaky":
        return _unknown("directly on the driver it fails in only some runs")

    failures = [failure for failure in result.failures if not failure.cause]
    ours, theirs = set(map(symptoms.of, failures)), set(map(symptoms.of, direct.failures))
    # Without gates or threads, a wrong value from the test's own kernel may be either compiler's.
    launched = bool(result.counts and result.counts.get("launches"))
    wrong_value = any(failure.kind == "value" for failure in failures)
    if has_own_kernels and launched and wrong_value and not result.threaded:
        there = "passes" if direct.passed else "fails too"
        return _unknown(f"directly on the driver it {there}, but other device code runs there")
    ran = {*(direct.rows.passed if direct.rows else ()), *(each.row for each in direct.failures)}
    if missed := next((f.row for f in failures if f.row and f.row not in ran), ""):
        return _unknown(f"the row '{missed}' does not run directly on the driver")
    if direct.passed:
        return Blame("runtime", "it fails only through SYCL")
    if not ours <= theirs:
        return _unknown("it fails directly on the driver too, but in another way")
    if direct.subject == "reference":
        return _unknown("it fails alike directly, but there our reference layer does the work")
    return Blame("driver", "it fails in the same way directly on the driver")
