"""`%{build}` as a command, for a RUN line that the lit worker cannot build by itself.

The arguments are lit's parameters as JSON, the backend, the source and the line's own.
"""

# ruff: noqa: E402 - the path comes first
import json
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[2])

from syclit.build.builder import Builder
from syclit.build.bundle import build_for_mode
from syclit.build.request import Request
from syclit.errors import SubjectBuildFailed, explained
from syclit.settings import Settings

try:
    builder = Builder(Settings.of(json.loads(sys.argv[1])), sys.argv[2])
    build_for_mode(builder, Request.parse(sys.argv[3:], Path.cwd()))
except Exception as error:
    print(explained(error), file=sys.stderr)
    sys.exit(1 if isinstance(error, SubjectBuildFailed) else 2)
