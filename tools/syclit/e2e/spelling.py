"""The substitutions of DPC++'s end-to-end suite, today's and the older ones."""

from syclit.build.request import CUDA_ARCH
from syclit.e2e import kits
from syclit.e2e.target import Target
from syclit.lit.substitute import Substitution, literal
from syclit.settings import Settings

# What a placeholder for another kind of device becomes.
ELSEWHERE = "true for-another-device"
# Finds the substitutions that run a program.
RUNS = r"%\{run(-unfiltered-devices)?\}|%\w+_RUN_\w*PLACEHOLDER"

_FIXED = {
    "%{run-aux}": "",
    "%{l0_leak_check}": "env UR_L0_LEAKS_DEBUG=1",
    "%verbose_print": "",
    "%threads_lib": "-lpthread",
    "%include_option": "-include",
    "%debug_option": "-g",
    "%cxx_std_option": "-std=",
    "%fp-model-": "-ffp-model=",
    "%fPIC": "-fPIC",
    "%shared_lib": "-shared",
    "%O0": "-O0",
    "%obj_ext": ".o",
    "%gpu_aot_target_opts": "'-device *'",
    "%llvm_spirv": "llvm-spirv",
    "%llvm_link": "llvm-link",
}


def _backend_options(target: Target, settings: Settings) -> str:
    architectures = {
        "cuda": CUDA_ARCH + settings.cuda_arch,
        "hip": f"--offload-arch={target.architecture.removeprefix('amd_gpu_')}",
    }
    option = architectures.get(target.device.api)
    return f"-Xsycl-target-backend={target.triple} {option}" if option else ""


def _compiling(target: Target, settings: Settings) -> dict[str, str]:
    compiler = target.compiler.path
    include, libraries = (literal(target.compiler.prefix / name) for name in ("include", "lib"))
    backend = _backend_options(target, settings)
    targets = (
        literal(settings.sycl_targets) if settings.sycl_targets else f"{target.triple} {backend}"
    )
    return {
        "%{build}": "%clangxx -fsycl %{sycl_target_opts} %s",
        "%{sycl_target_opts}": f"-fsycl-targets={targets}",
        "%{hip_arch_opts}": backend if target.device.api == "hip" else "",
        "%{sycl_triple}": target.triple,
        "%sycl_triple": target.triple,
        "%clangxx": " ".join([*map(literal, (compiler, *settings.sycl_flags)), settings.cxx_flags]),
        r"%clang\b": f"{literal(compiler)} --driver-mode=gcc",
        "%sycl_options": f"-lsycl -isystem {include} -isystem {include}/sycl -L{libraries}",
        "%sycl_include": f"-isystem {include}",
        "%sycl_libs_dir": libraries,
        "%sycl_static_libs_dir": libraries,
        "%opencl_lib": f"-L{libraries} -lOpenCL",
        "%opencl_include_dir": include,
        "%sycl_be": target.device.api,
        "%xptifw_dispatcher": f"{libraries}/libxptifw.so",
        **{k.substitution: " ".join(map(literal, k.flags)) for k in kits.known(target.compiler)},
    }


def _placeholders(target: Target) -> dict[str, str]:
    kinds = {"CPU": "cpu", "GPU": "gpu", "ACC": "accelerator", "HOST": "host"}
    here = {name: kind == target.device.type for name, kind in kinds.items()}
    here |= {"BE": True, "GPU_L0": here["GPU"] and target.device.api == "level_zero"}
    return {
        f"%{name}_{action}(_ON_LINUX)?_PLACEHOLDER": ours if applies else others
        for name, applies in here.items()
        for action, ours, others in (("RUN", "%{run}", ELSEWHERE), ("CHECK", "| FileCheck %s", ""))
    }


def substitutions(target: Target, settings: Settings, start: str) -> list[Substitution]:
    """`start` is the `env` command that goes before each program."""
    selector = f"ONEAPI_DEVICE_SELECTOR={target.selector}"
    running = {
        "%{run}": f"{start} {selector} {settings.run_launcher}",
        "%{run-unfiltered-devices}": f"{start} {settings.run_launcher}",
    }
    return list((_placeholders(target) | running | _compiling(target, settings) | _FIXED).items())
