"""Puts a program and its device code where a test expects them."""

import os
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from syclit.backends import BACKENDS
from syclit.build import cache, device, host, signatures, sycl, sycl_compiler, text, tools
from syclit.build.request import Request
from syclit.device_ids import api_of, is_sycl
from syclit.errors import BuildFailed, SubjectBuildFailed
from syclit.paths import cache_dir
from syclit.settings import Settings


def _beside(stem: Path, suffix: str) -> Path:
    return stem.with_name(stem.name + suffix)


@dataclass(frozen=True)
class Builder:
    settings: Settings
    backend: str  # Such as "cuda" or "sycl:opencl".

    def recipe(self, request: Request) -> sycl.Recipe:
        compiler = sycl_compiler.choose(self.settings.sycl_compiler)
        arch = request.cuda_arch or self.settings.cuda_arch
        flags = compiler.flags(api_of(self.backend), request.split, arch, *request.dpcpp_flags)
        return sycl.Recipe(compiler, flags)

    def bridge(self) -> Path:
        return self.recipe(Request(Path())).bridge()

    def build_ahead(self, requests: Iterable[Request]) -> None:
        """Builds the SYCL kernels of these requests and of the stock, in batches."""
        texts: dict[sycl.Recipe, list[str]] = {}
        for request in [*map(Request, text.stock_sources()), *requests]:
            with suppress(BuildFailed):  # That test will report it.
                found = text.of_test(request.source, request.flags)
                # One text with a typo would spoil the batch for all the others.
                if found and not signatures.read(self.backend, found).complaint:
                    texts.setdefault(self.recipe(request), []).append(found)
        for recipe, group in texts.items():
            with cache.locked(cache_dir() / "locks" / f"batch-{recipe.key('')}"):
                recipe.build_missing(group)

    def _place_unit(self, request: Request, device_text: str) -> None:
        recipe = self.recipe(request)
        unit = recipe.unit(device_text)
        if self.settings.mode == "build-only":
            # Named for its file, so that the texts which share a unit share one copy.
            kept = self.settings.bundle / "units" / f"{unit.stat().st_ino}.so"
            with cache.locked(kept.with_name("lock")):
                if not kept.exists():
                    shutil.copy(unit, kept)
            unit = Path(os.path.relpath(kept, request.output.parent))
        _beside(request.output, ".sycl").write_text(f"{unit}\n{recipe.key(device_text)}\n")

    def _place_device_code(self, request: Request) -> None:
        device_text = text.of_test(request.source, request.flags)
        if device_text is None:
            return
        reading = signatures.read(self.backend, device_text)
        _beside(request.output, signatures.SUFFIX).write_bytes(reading.content)
        if is_sycl(self.backend):
            try:
                self._place_unit(request, device_text)
            except SubjectBuildFailed as error:
                if reading.complaint:
                    raise BuildFailed(
                        f"{reading.complaint}\nThe SYCL compiler says:\n{error}"
                    ) from None
                raise
            return
        code = device.code(self.backend, device_text, request.cuda_arch or self.settings.cuda_arch)
        _beside(request.output, f".{BACKENDS[self.backend].code}").write_bytes(code)

    def build(self, request: Request) -> None:
        request.output.parent.mkdir(parents=True, exist_ok=True)
        tools.copy_program(host.program(request, self.settings.build_dir), request.output)
        self._place_device_code(request)

    def build_stock(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for source in text.stock_sources():
            try:
                self._place_device_code(Request(source, folder / source.stem))
            except BuildFailed as error:  # Only the cases that launch these kernels fail.
                print(f"syclit: {error}", file=sys.stderr)
