"""What a run is told: lit's parameters, which `syclit run` sets from its options."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from syclit.errors import CannotRun
from syclit.paths import DEFAULT_BUILD

MODES = ("full", "build-only", "run-only")
PARAMETERS = {
    "devices": "selectors, separated by commas or semicolons; by default every device",
    "sycl_compiler": "icpx or acpp; by default the one on PATH, then the one in .venv",
    "cuda_arch": "the GPU architecture that CUDA kernels are built for; sm_60 by default",
    "test-mode": "full, build-only or run-only",
    "bundle": "the folder that build-only fills and run-only reads; build/bundle by default",
    "build_dir": "the library's CMake build; build by default",
    "sycl_runtime": "a folder of runtime libraries to use in place of the compiler's own",
    "repeat": "how many times to run each file; 1 by default",
    "reruns": "how many times to rerun a failing case, to tell flaky from failing; 2 by default",
    "jobs_per_device": "how many tests may use one device at once; by default, as many as -j",
    "cases": "comma-separated globs of the cases to run",
    "expectations": "more expectations files, separated by semicolons; `none` turns them all off",
}


def _number(params: Mapping[str, str], name: str, least: int) -> int | None:
    text = params.get(name)
    if text is not None and not (text.isdecimal() and least <= int(text) <= 1_000_000):
        raise CannotRun(f"{name} is '{text}'; it must be a whole number from {least} to 1000000")
    return None if text is None else int(text)


def _runtime_folder(text: str) -> str:
    if not text:
        return ""
    for folder in (Path(text), Path(text) / "lib"):
        if any(folder.glob("libsycl.so*")) or any(folder.glob("libacpp-rt.so*")):
            return str(folder.resolve())
    raise CannotRun(f"there is no SYCL runtime library, such as libsycl.so, in {text} or its lib")


@dataclass(frozen=True)
class Settings:
    selectors: tuple[str, ...]
    sycl_compiler: str
    cuda_arch: str
    mode: str
    bundle: Path
    build_dir: Path
    sycl_runtime: str
    repeat: int
    reruns: int
    jobs_per_device: int | None
    cases: str
    expectations: tuple[str, ...] | None  # None turns off the shipped ones and XFAIL lines too.

    @staticmethod
    def of(params: Mapping[str, str]) -> "Settings":
        if unknown := sorted(params.keys() - PARAMETERS.keys()):
            raise CannotRun(f"unknown parameter '{unknown[0]}'; there are: {', '.join(PARAMETERS)}")
        mode, arch = params.get("test-mode", "full"), params.get("cuda_arch", "sm_60")
        if mode not in MODES:
            raise CannotRun(f"test-mode is '{mode}'; it must be one of: {', '.join(MODES)}")
        if not re.fullmatch(r"sm_\d+a?", arch):
            raise CannotRun(f"cuda_arch is '{arch}'; it must be like sm_60")
        bundle = Path(params.get("bundle", DEFAULT_BUILD / "bundle")).absolute()
        build_dir = Path(params.get("build_dir", DEFAULT_BUILD)).absolute()
        files = params.get("expectations", "")
        return Settings(
            selectors=tuple(re.findall(r"[^,;\s]+", params.get("devices", "").lower())),
            sycl_compiler=params.get("sycl_compiler", ""),
            cuda_arch=arch,
            mode=mode,
            bundle=bundle,
            build_dir=bundle if mode == "run-only" else build_dir,
            sycl_runtime=_runtime_folder(params.get("sycl_runtime", "")),
            repeat=_number(params, "repeat", 1) or 1,
            reruns=2 if (reruns := _number(params, "reruns", 0)) is None else reruns,
            jobs_per_device=_number(params, "jobs_per_device", 1),
            cases=params.get("cases", ""),
            expectations=None if files == "none" else tuple(filter(None, files.split(";"))),
        )
