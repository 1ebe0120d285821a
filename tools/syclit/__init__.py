"""The lit format, build cache and command of the syclit suite."""
