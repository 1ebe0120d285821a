# ruff: noqa: F821 - lit defines config and lit_config
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent / "tools"))

from syclit.lit.suite_format import configure

configure(config, lit_config)
