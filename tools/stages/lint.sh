# shellcheck shell=bash
# Formatters and linters, on every source file.

# sources FIND-TEST...: the project's files that pass the test, each ended by a NUL.
sources() {
  find . \( -name '.?*' -o -name 'build*' -o -name dist \) -type d -prune \
    -o -type f \( "$@" \) -print0
}

format() {
  sources -name '*.[ch]' -o -name '*.[ch]pp' -o -name '*.cc' | xargs -0 clang-format --dry-run --Werror
}

shell_scripts() {
  sources -name '*.sh' |
    xargs -0 shellcheck --external-sources tools/{quickstart,selftest,local-slurm,benchmark} .ci/run
}

# Files that CMake does not build, such as the suite's, get the flags of their nearest neighbour.
# lib/kernels is device text, which is not C to a host compiler.
# One file a process: given several, the analyzer reports sound uses of va_list as uninitialised.
tidy_c() {
  configure "${work:?}/build" -DSYCLIT_TESTS=ON &&
    sources -name '*.c' ! -path './lib/kernels/*' |
    xargs -0 -n 1 -P "$(nproc)" clang-tidy --quiet -p "$work/build"
}

# All the SYCL code, in as few translation units as may be. $1 is DPC++'s folder.
# With -Ilib, our sycl/kernel.hpp would hide the runtime's header of that name.
tidy_sycl() {
  mkdir -p "$work/units" && python tools/sycl_units.py "$work/units" &&
    "$1/bin/compiler/clang-tidy" --quiet --config-file=.clang-tidy \
      --checks=-bugprone-suspicious-include,-readability-duplicate-include "$work"/units/*.cpp -- \
      -std=c++17 -Wall -Wextra -DSYCL_DISABLE_FSYCL_SYCLHPP_WARNING -isystem "$1/include" \
      -Ilib/include -iquote lib
}

check clang-format format
check "ruff format" ruff format --check
check "ruff check" ruff check
check mypy mypy
check shellcheck shell_scripts
check "clang-tidy on C" tidy_c
if compiler=$(sycl_compiler) && prefix=$(dirname "$(realpath "$compiler")")/.. &&
  [[ -x $prefix/bin/compiler/clang-tidy ]]; then
  check "clang-tidy on SYCL code" tidy_sycl "$prefix"
else
  lacking "clang-tidy on SYCL code" "it needs DPC++"
fi
