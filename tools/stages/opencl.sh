# shellcheck shell=bash
# The suite, directly on an OpenCL driver.

suite opencl:cpu
