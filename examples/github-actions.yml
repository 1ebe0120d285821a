# Checks a SYCL runtime's pull requests with syclit. Copy it to .github/workflows/syclit.yml in the
# runtime's repository, set the variables SYCLIT_REPOSITORY and SYCLIT_REF there, and put your own
# build in the step "Build the runtime".
name: syclit

on: pull_request

permissions:
  contents: read

concurrency:
  group: syclit-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  DEVICE: sycl:opencl:cpu
  SYCLIT_CACHE_DIR: ${{ github.workspace }}/syclit-cache

jobs:
  # One job, so that both runs see the same device: hosted runners differ in their processors.
  compare:
    runs-on: ubuntu-24.04
    steps:
      - name: Check out the base
        uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
          persist-credentials: false
      - name: Check out the pull request
        uses: actions/checkout@v4
        with:
          path: pr
          persist-credentials: false
      - name: Check out syclit
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.SYCLIT_REPOSITORY }}
          ref: ${{ vars.SYCLIT_REF }}
          path: syclit
          persist-credentials: false

      # Entries are keyed on all that went into them, so an old cache is safe to start from.
      - name: Restore compiled kernels
        uses: actions/cache@v4
        with:
          path: syclit-cache
          key: syclit-${{ github.run_id }}
          restore-keys: syclit-

      # This installs DPC++ with the runner's conda. To compile the kernels with a compiler of
      # your own, put it on PATH first. The runtime's libraries must fit that compiler.
      - name: Set up syclit
        run: |
          syclit/tools/quickstart --setup-only
          echo "$PWD/syclit/.venv/bin" >>"$GITHUB_PATH"

      - name: Build the runtime
        run: |
          for side in base pr; do
            cmake -S "$side" -B "$side/build" -G Ninja
            cmake --build "$side/build"
          done

      # Status 1 says only that some case failed. Whether that is new is for the next step to say.
      - name: Run the suite on both
        run: |
          for side in base pr; do
            syclit run --device "$DEVICE" --sycl-runtime "$side/build/lib" \
              --label "$side" --json "$side.json" || [[ $? == 1 ]]
          done

      # --confirm reruns what differs on both sides, so that a race that both have is no regression.
      - name: Compare
        run: syclit compare base.json pr.json --confirm --markdown "$GITHUB_STEP_SUMMARY"

      - name: Write the reports
        if: ${{ !cancelled() && hashFiles('pr.json') != '' }}
        run: |
          syclit report base.json pr.json --html report.html
          syclit report pr.json --junit junit.xml
      - name: Keep the results
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: syclit
          path: |
            base.json
            pr.json
            report.html
            junit.xml
