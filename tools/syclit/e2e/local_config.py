"""The lit.local.cfg files above a test, which lit itself reads only within its own suite."""

import copy
import runpy
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn

from syclit.e2e import kits
from syclit.e2e.target import Target
from syclit.lit.script import Malformed
from syclit.lit.session import Session
from syclit.lit.substitute import Substitution
from syclit.paths import files_above


def _refuse(message: str) -> NoReturn:
    raise ValueError(message)


def load(
    source: Path, target: Target, session: Session, substitutions: list[Substitution], lit: Any
) -> SimpleNamespace:
    """What DPC++'s configuration would be for this test, were this its only device."""
    files = files_above(source, "lit.local.cfg")
    name, features = f"{target.device.api}:{target.device.type}", target.features()
    # A trial takes a compile, so only the kits that something asks about get one.
    words = b"".join(file.read_bytes() for file in (source, *files))
    features |= {
        kit.feature
        for kit in kits.known(target.compiler)
        if kit.feature.encode() in words and kits.is_there(kit, target.compiler)
    }
    config = SimpleNamespace(
        available_features=features,
        required_features=[],
        unsupported_features=[],
        unsupported=False,
        suffixes=[".cpp"],
        excludes=[],
        substitutions=substitutions,
        environment=dict(target.environment),
        sycl_devices=[name],
        sycl_dev_features={name: features},
        test_mode="full",
        dpcpp_compiler=str(target.compiler.path),
        cxx_flags=session.settings.cxx_flags,
    )
    lit_config = copy.copy(lit)
    lit_config.params = dict(session.params)
    lit_config.error = lit_config.fatal = _refuse
    for file in files:
        try:
            runpy.run_path(str(file), {"config": config, "lit_config": lit_config})
        except (Exception, SystemExit) as error:  # The file is any Python.
            if not isinstance(error, SystemExit) or error.args:
                raise Malformed(f"{file}: {type(error).__name__}: {error}") from None
    return config
