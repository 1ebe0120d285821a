# shellcheck shell=bash
# The suite, directly on an OpenCL driver.

suite "the suite on opencl:cpu" --device opencl:cpu
