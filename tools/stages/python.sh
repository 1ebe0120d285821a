# shellcheck shell=bash
# The Python package's tests.

counted pytest "${work:?}/pytest.xml" pytest --quiet --junitxml="$work/pytest.xml"
