#!/usr/bin/env bash
# run-suite.sh BUILD [OPTION...]: `syclit run` on the library that CMake has built in BUILD.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tools/setup.sh"

# The source tree may be read-only, so a new environment goes in the build.
[[ -x $venv/bin/syclit ]] || venv=$1/venv
set_up_python
exec "$venv/bin/syclit" run "-Dbuild_dir=$1" -Drebuild=no "${@:2}"
