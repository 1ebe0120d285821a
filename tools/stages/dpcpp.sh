# shellcheck shell=bash
# The suite, through a SYCL runtime.

if sycl_compiler; then
  suite "the suite on sycl:opencl:cpu" --device sycl:opencl:cpu
else
  lacking "the suite on sycl:opencl:cpu" "there is no SYCL compiler"
fi
