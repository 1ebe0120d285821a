# shellcheck shell=bash
# Runs the stages of tools/selftest, and gives them the functions by which they report.
# Needs tools/setup.sh. A stage has a folder of its own, $work, that lasts between runs.

# tally PASSED FAILED SKIPPED WHAT
tally() { echo "$*" >>"$work/tally"; }

# check WHAT COMMAND...: one test, which passes if the command does.
check() {
  echo "-- $1"
  if "${@:2}"; then tally 1 0 0 "$1"; else tally 0 1 0 "$1"; fi
}

# counted WHAT REPORT COMMAND...: the tests in the JUnit or result file that the command writes.
counted() {
  local status=0 counts
  echo "-- $1"
  rm -f "$2"
  "${@:3}" || status=$?
  counts=$(python3 "${root:?}/tools/tally.py" "$2" "$status") || counts="0 1 0"
  tally "$counts" "$1"
}

# lacking WHAT WHY: a skip, but a failure in CI, whose machine must have everything.
lacking() {
  echo "-- $1: $2"
  if [[ -n ${CI-} ]]; then tally 0 1 0 "$1: $2"; else tally 0 0 1 "$1: $2"; fi
}

# suite WHAT ARGUMENT...: the cases that `syclit run` judges.
suite() {
  counted "$1" "$work/results.json" syclit run "${@:2}" --json "$work/results.json"
}

# run_stage FOLDER FILE
run_stage() {
  local name=${2##*/} started=$SECONDS
  name=${name%.sh}
  work=$1/$name
  mkdir -p "$work"
  : >"$work/tally"
  echo "== $name: started; its output goes to $work/log"
  # No `||` after the stage: a shell ignores `set -e` within a command that it tests.
  set +e
  (
    set -e
    # shellcheck source=/dev/null
    source "$2"
  ) </dev/null >"$work/log" 2>&1
  local status=$?
  ((status == 0)) || tally 0 1 0 "the stage stopped early"
  [[ -s $work/tally ]] || tally 0 1 0 "the stage checked nothing"
  {
    flock 9
    if awk '$2 { failed = 1 } END { exit !failed }' "$work/tally"; then cat "$work/log"; fi
    echo "== $name: finished in $((SECONDS - started)) s"
  } 9>"$1/lock"
}

stop_stages() {
  local job
  for job in $(jobs -p); do kill -- "-$job" || true; done
  exit 130
}

# run_stages FOLDER FILE...: two at a time, so that one that uses a single core leaves none idle.
run_stages() {
  local folder=$1 file name tallies=()
  # Each stage gets a process group, so that an interruption ends all that it started.
  set -m
  trap stop_stages INT TERM HUP
  for file in "${@:2}"; do
    while (($(jobs -pr | wc -l) >= 2)); do wait -n || true; done
    run_stage "$folder" "$file" &
    name=${file##*/}
    tallies+=("$folder/${name%.sh}/tally")
  done
  wait
  awk '
    BEGIN { print "\npassed  failed skipped" }
    {
      passed += $1; failed += $2; skipped += $3
      printf "%6d %7d %7d  ", $1, $2, $3
      sub(/^[0-9]+ [0-9]+ [0-9]+ /, ""); print
    }
    END {
      printf "\n%d passed, %d failed, %d skipped\n", passed, failed, skipped
      exit failed > 0
    }' "${tallies[@]}"
}
