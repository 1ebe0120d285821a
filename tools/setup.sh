# shellcheck shell=bash
# The set-up that tools/quickstart and tools/selftest share. Each step is quick when nothing is due.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
venv=$root/.venv
dpcpp=$venv/dpcpp
dpcpp_packages=(dpcpp_linux-64=2025.3 intel-opencl-rt=2025.3 level-zero=1.33)
# g++ is here for its standard library, which the SYCL compiler uses.
packages=(
  gcc g++ libc6-dev cmake ninja-build clang python3-venv opencl-c-headers ocl-icd-opencl-dev
  pocl-opencl-icd libclblast-dev libze-dev libdw-dev libmpfr6
)

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }
die() {
  say "$*"
  exit 2
}
have() { command -v "$1" >/dev/null; }

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    printf '%s\n' "$output" >&2
    return 1
  }
}

install_packages() {
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID == 0)); then
    say "installing ${missing[*]}"
  elif have sudo; then
    say "installing ${missing[*]} with sudo"
    apt=(sudo "${apt[@]}")
  else
    say "there is no sudo; as root, run: apt-get install ${missing[*]}"
    return 1
  fi
  # One unreachable source fails the update, though the others may have all that we need.
  quietly "${apt[@]}" update || true
  quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# A package that cannot be installed stops nothing yet: its tool may have come another way, and
# the step that needs it names it.
set_up_packages() {
  if ! have apt-get || ! have dpkg-query; then
    say "this is not Debian or Ubuntu, so install your system's equivalents of: $*," \
      "and of FileCheck and llvm-spirv for your clang"
    return
  fi
  install_packages "$@" || say "going on without those packages"
  have clang || return 0
  local llvm
  llvm=$(clang -dumpversion)
  llvm=${llvm%%.*}
  install_packages "llvm-$llvm-tools" || say "going on without llvm-$llvm-tools, which has FileCheck"
  install_packages "llvm-spirv-$llvm" || say "going on without llvm-spirv, which Level Zero needs"
}

# $1 is the project's optional dependencies, such as "[dev]", or nothing.
set_up_python() {
  local extras=${1-}
  local made_at=$venv/syclit-root installed=$venv/syclit-installed$extras
  # A virtual environment holds its own path, so a copied or moved one runs the old tree's code.
  if [[ -f $made_at && $(<"$made_at") != "$root" ]]; then
    say "making ${venv#"$root"/} again, as the project has moved"
    rm -rf "$venv"
  fi
  [[ -x $venv/bin/python ]] && cmp -s "$root/pyproject.toml" "$installed" && return
  say "installing the Python package into ${venv#"$root"/}"
  if [[ ! -x $venv/bin/python || ! -x $venv/bin/pip ]]; then
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' ||
      die "python3 must be Python 3.10 or later; put such a one first on PATH"
    python3 -m venv "$venv" || die "could not make $venv; python3 needs its venv module"
  fi
  printf '%s\n' "$root" >"$made_at"
  quietly "$venv/bin/python" -m pip install --editable "$root$extras" ||
    die "pip could not install the project"
  cp "$root/pyproject.toml" "$installed"
}

# Prints the SYCL compiler that the suite will find.
sycl_compiler() {
  command -v icpx || command -v acpp || { [[ -f $dpcpp/syclit-installed ]] && echo "$dpcpp/bin/icpx"; }
}

set_up_sycl() {
  sycl_compiler >/dev/null && return
  local conda advice="To add SYCL, put icpx or acpp on PATH"
  if [[ $(uname -m) != x86_64 ]]; then
    say "no SYCL compiler, and conda-forge has DPC++ for x86-64 alone. $advice."
    return
  fi
  if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
    say "no SYCL compiler, so only drivers are tested. $advice, or install micromamba and run this again."
    return
  fi
  say "installing DPC++ from conda-forge into .venv/dpcpp"
  rm -rf "$dpcpp" # What an interrupted installation left.
  if quietly "$conda" create --yes --quiet --prefix "$dpcpp" --override-channels \
    --channel conda-forge "${dpcpp_packages[@]}"; then
    touch "$dpcpp/syclit-installed"
  else
    rm -rf "$dpcpp"
    say "could not install DPC++, so only drivers are tested. $advice, or run this again."
  fi
}

# configure FOLDER [CMAKE OPTION...]
configure() {
  local folder=$1 generator=()
  shift
  [[ -f $folder/CMakeCache.txt ]] || generator=(-G Ninja)
  quietly cmake -S "$root" -B "$folder" "${generator[@]}" "$@"
}

# build FOLDER [CMAKE OPTION...]
build() { configure "$@" && quietly cmake --build "$1" --parallel "$(nproc)"; }

# set_up [PYTHON EXTRAS [PACKAGE...]]
set_up() {
  set_up_packages "${packages[@]}" "${@:2}"
  local tool
  for tool in cc cmake ninja python3; do
    have "$tool" || die "$tool is missing; install it and run this again"
  done
  set_up_python "${1-}"
  set_up_sycl
  build "$root/build" || die "the library did not build"
}
