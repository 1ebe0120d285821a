"""What a run is told: lit's parameters, which `syclit run` sets from its options."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from syclit import runtime_folder
from syclit.case_names import globs_in, globs_with_variants
from syclit.errors import CannotRun
from syclit.paths import DEFAULT_BUILD, DEFAULT_BUNDLE, INSTALLED

MODES = ("full", "build-only", "run-only")
PARAMETERS = {
    "devices": "selectors, separated by commas or semicolons; by default every device",
    "sycl_compiler": "icpx or acpp; by default the one on PATH, then the one in .venv",
    "sycl_targets": "what the SYCL compiler builds kernels for, in place of the usual target",
    "sycl_flags": "more flags for every SYCL compile, such as --cuda-path=DIR",
    "cuda_arch": "the GPU architecture that CUDA kernels are built for; sm_60 by default",
    "test-mode": "full, build-only or run-only",
    "bundle": "the folder that build-only fills and run-only reads",
    "build_dir": "the library's CMake build; build by default",
    "rebuild": "`no` uses that build as it is",
    "sycl_runtime": "a folder of runtime libraries to use in place of the compiler's own",
    "driver_version": "refuses to run on a device whose driver has another version",
    "repeat": "how many times to run each file; 1 by default",
    "reruns": "how many times to rerun a failing case, to tell flaky from failing; 2 by default",
    "jobs_per_device": "how many tests may use one device at once; by default 6 on a GPU, else -j",
    "shared_workers": "`no` gives each file a process of its own in `syclit run` too",
    "cases": "comma-separated globs of the cases to run; `name[variant]` picks one variant",
    "thorough": "`yes` runs every mode, and the longer sweeps",
    "modes": "comma-separated globs of the modes to run in place of the usual ones, or `plain`",
    "expectations": "more expectations files, separated by semicolons; `none` turns them all off",
    # As DPC++'s end-to-end suite names them.
    "sycl_devices": "selectors without their `sycl:`, or `all`",
    "dpcpp_compiler": "the same as sycl_compiler",
    "run_launcher": "a command that %{run} puts before each program",
    "extra_environment": "NAME=VALUE pairs, separated by commas",
    "cxx_flags": "more flags for each compile of a .cpp test",
}


def _number(params: Mapping[str, str], name: str, least: int) -> int | None:
    text = params.get(name)
    if text is not None and not (text.isdecimal() and least <= int(text) <= 1_000_000):
        raise CannotRun(f"{name} is '{text}'; it must be a whole number from {least} to 1000000")
    return None if text is None else int(text)


def _switch(params: Mapping[str, str], name: str, default: str) -> bool:
    if (text := params.get(name, default)) not in ("yes", "no"):
        raise CannotRun(f"{name} is '{text}'; it must be yes or no")
    return text == "yes"


def _runtime_folder(text: str) -> str:
    if not text:
        return ""
    for folder in (Path(text), Path(text) / "lib"):
        if runtime_folder.is_whole(folder) or runtime_folder.unified_runtime_in(folder):
            return str(folder.resolve())
    raise CannotRun(
        f"there is no SYCL runtime library in {text} or its lib, such as libsycl.so or "
        "libur_adapter_opencl.so"
    )


def _selectors(params: Mapping[str, str]) -> tuple[str, ...]:
    def words(name: str) -> list[str]:
        return re.findall(r"[^,;\s]+", params.get(name, "").lower())

    theirs = (re.sub(r":(fpga|acc)$", ":accelerator", word) for word in words("sycl_devices"))
    return (*words("devices"), *("sycl:*" if word == "all" else f"sycl:{word}" for word in theirs))


def _sycl_compiler(params: Mapping[str, str]) -> str:
    ours, theirs = params.get("sycl_compiler", ""), params.get("dpcpp_compiler", "")
    if ours and theirs and Path(ours).absolute() != Path(theirs).absolute():
        raise CannotRun(f"sycl_compiler is '{ours}' but dpcpp_compiler is '{theirs}'; give one")
    return ours or theirs


def _words(params: Mapping[str, str], name: str) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(params.get(name, "")))
    except ValueError as error:
        raise CannotRun(f"{name} cannot be split as a shell would: {error}") from None


def _variables(text: str) -> tuple[tuple[str, str], ...]:
    # A comma that starts no new pair is part of a value.
    pairs = [pair.partition("=") for pair in re.split(r",\s*(?=\w+=)", text) if pair]
    for name, equals, _ in pairs:
        if not (equals and name.isidentifier()):
            raise CannotRun(f"extra_environment has '{name}'; it must be like NAME=VALUE,OTHER=1")
    return tuple((name, value) for name, _, value in pairs)


@dataclass(frozen=True)
class Settings:
    selectors: tuple[str, ...]
    sycl_compiler: str
    sycl_targets: str
    sycl_flags: tuple[str, ...]
    cuda_arch: str
    mode: str
    bundle: Path
    build_dir: Path
    sycl_runtime: str
    driver_version: str
    repeat: int
    reruns: int
    jobs_per_device: int | None
    shared_workers: bool
    cases: tuple[str, ...]  # Globs. With none, every case runs.
    cases_with_variants: tuple[str, ...]  # The same globs, as they were given.
    thorough: bool
    modes: str
    expectations: tuple[str, ...] | None  # None turns off the shipped ones and XFAIL lines too.
    rebuild: bool
    run_launcher: str
    extra_environment: tuple[tuple[str, str], ...]
    cxx_flags: str

    @property
    def run_bundle(self) -> Path | None:
        """The bundle, if it stands in for every compiler."""
        return self.bundle if self.mode == "run-only" else None

    @staticmethod
    def of(params: Mapping[str, str]) -> "Settings":
        if unknown := sorted(params.keys() - PARAMETERS.keys()):
            raise CannotRun(f"unknown parameter '{unknown[0]}'; there are: {', '.join(PARAMETERS)}")
        mode, arch = params.get("test-mode", "full"), params.get("cuda_arch", "sm_60")
        if mode not in MODES:
            raise CannotRun(f"test-mode is '{mode}'; it must be one of: {', '.join(MODES)}")
        if not re.fullmatch(r"sm_\d+a?", arch):
            raise CannotRun(f"cuda_arch is '{arch}'; it must be like sm_60")
        bundle = Path(params.get("bundle", DEFAULT_BUNDLE)).absolute()
        build_dir = Path(params.get("build_dir", DEFAULT_BUILD)).absolute()
        files = params.get("expectations", "")
        return Settings(
            selectors=_selectors(params),
            sycl_compiler=_sycl_compiler(params),
            sycl_targets=params.get("sycl_targets", "").replace(" ", ""),
            sycl_flags=_words(params, "sycl_flags"),
            cuda_arch=arch,
            mode=mode,
            bundle=bundle,
            build_dir=bundle if mode == "run-only" else build_dir,
            sycl_runtime=_runtime_folder(params.get("sycl_runtime", "")),
            driver_version=params.get("driver_version", "").strip(),
            repeat=_number(params, "repeat", 1) or 1,
            reruns=2 if (reruns := _number(params, "reruns", 0)) is None else reruns,
            jobs_per_device=_number(params, "jobs_per_device", 1),
            shared_workers=_switch(params, "shared_workers", "yes"),
            cases=globs_in(params.get("cases", "")),
            cases_with_variants=globs_with_variants(params.get("cases", "")),
            thorough=_switch(params, "thorough", "no"),
            modes=params.get("modes", "").replace(" ", ""),
            expectations=None if files == "none" else tuple(filter(None, files.split(";"))),
            rebuild=_switch(params, "rebuild", "yes") and not INSTALLED,
            run_launcher=params.get("run_launcher", ""),
            extra_environment=_variables(params.get("extra_environment", "")),
            cxx_flags=params.get("cxx_flags", ""),
        )
