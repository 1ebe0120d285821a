"""`syclit devices`."""

import argparse
import textwrap

from syclit import devices
from syclit.commands import options
from syclit.errors import CannotRun
from syclit.lit import session
from syclit.markup import for_terminal
from syclit.settings import Settings

EPILOG = """examples:
  syclit devices
  syclit devices --device 'sycl:*' --sycl-compiler ~/llvm/build/bin/clang++
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    options.add_device_options(parser)


def run(args: argparse.Namespace) -> int:
    settings = Settings.of(options.parameters(args))
    session.prepare(settings)
    found = devices.select(settings) if settings.selectors else devices.survey(settings)
    for device in found.devices:
        print(for_terminal(f"{device.id}  {device.name}  ({device.type}, {device.platform})"))
        for name, version in device.versions.items():
            print(for_terminal(f"  {name}: {version}"))
        features = f"features: {' '.join(sorted(device.features))}"
        print(
            textwrap.fill(
                features, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
            )
        )
    for backend, why in found.absent.items():
        print(for_terminal(f"{backend} is absent: {why}"))
    if not found.devices:
        raise CannotRun("there is no device; install a driver, or run tools/quickstart for PoCL")
    return 0
