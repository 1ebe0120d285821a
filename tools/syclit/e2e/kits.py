"""The optional kits that a test may build against. Each is a feature if a trial program builds."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from syclit.build import tools
from syclit.build.sycl_compiler import SyclCompiler
from syclit.errors import BuildFailed


@dataclass(frozen=True)
class Kit:
    feature: str
    substitution: str
    header: str
    flags: tuple[str, ...]


def known(compiler: SyclCompiler) -> list[Kit]:
    def under(root: Path, *folders: str) -> tuple[str, ...]:
        return f"-I{root / 'include'}", *(f"-L{root / folder}" for folder in folders)

    own = under(compiler.prefix, "lib")
    cuda = under(Path(os.environ.get("CUDA_PATH") or "/usr/local/cuda"), "lib64", "lib64/stubs")
    hip = under(Path(os.environ.get("ROCM_PATH") or "/opt/rocm"), "lib")
    return [
        Kit("level_zero_dev_kit", "%level_zero_options", "level_zero/ze_api.h", ("-lze_loader",)),
        Kit("cuda_dev_kit", "%cuda_options", "cuda.h", (*cuda, "-lcuda")),
        Kit("hip_dev_kit", "%hip_options", "hip/hip_version.h", (*hip, "-lamdhip64")),
        Kit("xptifw", "%xptifw_lib", "xpti/xpti_trace_framework.h", (*own, "-lxptifw")),
    ]


@cache
def is_there(kit: Kit, compiler: SyclCompiler) -> bool:
    try:
        tools.run(
            [compiler.path, "-x", "c++", "-", *kit.flags, "-o", os.devnull],
            f"#include <{kit.header}>\nint main() {{}}\n",
        )
    except BuildFailed:
        return False
    return True
