name: lc gate
description: Decides whether a sealed job or a branch is really finished, and uploads the findings as SARIF.
branding:
  icon: check-circle
  color: green

inputs:
  seal:
    description: The seal that the job has to have, as `lc init` printed it. Give this or `base`.
  job:
    description: With `seal`, the job's name or folder, where there are several.
  base:
    description: What the branch will be merged into, such as origin/main. Needs `suite`.
  suite:
    description: With `base`, the command that runs the tests.
  setup:
    description: With `base`, what to run in each scratch tree first.
  results:
    description: With `base`, a glob of the JUnit XML or TAP files that the suite writes.
  waive:
    description: With `base`, intended changes to old tests, as one FILE or FILE::TEST a line.
  strict:
    description: Fail on any exception. By default true with `seal`, and false with `base`.
  deep:
    description: Also put small faults into the changed lines.
    default: "false"
  upload-sarif:
    description: "Upload the findings to code scanning, which needs `security-events: write`."
    default: "true"
  release:
    description: The URL or folder of the release to install. By default, this version's, in this action's repository.

outputs:
  sarif:
    description: The path of the SARIF report; empty where the gate reached no verdict.
    value: ${{ steps.gate.outputs.sarif }}
  html:
    description: The path of the HTML report; empty where the gate reached no verdict.
    value: ${{ steps.gate.outputs.html }}

# Inputs reach the scripts as environment variables only: a branch name can hold shell syntax.
runs:
  using: composite
  steps:
    - name: Install lc
      shell: bash
      env:
        INPUT_RELEASE: ${{ inputs.release }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: |
        version=$(sed -n 's/^  "version": "\(.*\)",$/\1/p' "$GITHUB_ACTION_PATH/deno.json")
        own=${ACTION_REPOSITORY:+$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/v$version}
        export LC_INSTALL_DIR="$RUNNER_TEMP/lc-bin"
        PATH="$LC_INSTALL_DIR:$PATH" sh "$GITHUB_ACTION_PATH/cli/release/install.sh" "${INPUT_RELEASE:-$own}"
        echo "$LC_INSTALL_DIR" >> "$GITHUB_PATH"

    - name: Run the gate
      id: gate
      shell: bash
      env:
        INPUT_SEAL: ${{ inputs.seal }}
        INPUT_JOB: ${{ inputs.job }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_SUITE: ${{ inputs.suite }}
        INPUT_SETUP: ${{ inputs.setup }}
        INPUT_RESULTS: ${{ inputs.results }}
        INPUT_WAIVE: ${{ inputs.waive }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_DEEP: ${{ inputs.deep }}
      run: |
        refuse() { echo "::error::$1"; exit 2; }
        [ -n "$INPUT_SEAL$INPUT_BASE" ] || refuse "Give the input seal for a job, or base and suite for a branch"
        reports=$(mktemp -d "$RUNNER_TEMP/lc-reports.XXXXXX")
        flags=(--fresh --out "$reports/gate.sarif" --out "$reports/gate.md" --out "$reports/gate.html")
        value() { [ -z "$2" ] || flags+=("--$1=$2"); }
        switch() {
          case $2 in
            true) flags+=("--$1") ;;
            false | "") ;;
            *) refuse "The input $1 has to be true or false" ;;
          esac
        }
        value seal "$INPUT_SEAL"
        value job "$INPUT_JOB"
        value base "$INPUT_BASE"
        value suite "$INPUT_SUITE"
        value setup "$INPUT_SETUP"
        value results "$INPUT_RESULTS"
        while read -r waiver; do value waive "$waiver"; done <<< "$INPUT_WAIVE"
        switch strict "${INPUT_STRICT:-${INPUT_SEAL:+true}}"
        switch deep "$INPUT_DEEP"

        status=0
        lc gate "${flags[@]}" || status=$?
        if [ "$status" -le 1 ]; then
          cat "$reports/gate.md" >> "$GITHUB_STEP_SUMMARY"
          printf 'sarif=%s\nhtml=%s\n' "$reports/gate.sarif" "$reports/gate.html" >> "$GITHUB_OUTPUT"
        fi
        exit "$status"

    - name: Upload the findings
      if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.gate.outputs.sarif != '' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.gate.outputs.sarif }}
        category: lc-gate${{ inputs.job && format('-{0}', inputs.job) }}
