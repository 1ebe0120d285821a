"""The lit format, build cache and command of the syclit suite."""

__version__ = "0.2.0"
