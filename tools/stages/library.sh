# shellcheck shell=bash
# The library's own tests, under sanitizers.

# sanitized SANITIZERS [CTEST OPTION...]
sanitized() {
  local folder=${work:?}/${1/,/-}
  build "$folder" -DSYCLIT_TESTS=ON -DSYCLIT_SANITIZE="$1" &&
    ctest --test-dir "$folder" --parallel "$(nproc)" --timeout 300 --no-tests=error \
      --output-on-failure --output-junit "$work/ctest.xml" "${@:2}"
}

counted "C tests under ASan and UBSan" "$work/ctest.xml" sanitized address,undefined
counted "the pool's tests under TSan" "$work/ctest.xml" sanitized thread --tests-regex pool
