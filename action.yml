name: lc gate
description: Decides whether a pull request or a sealed job is really finished, and reports to the reviewer.
branding:
  icon: check-circle
  color: green

# The gate runs the pull request's own code. Use the event pull_request, never pull_request_target, and give the job no secrets.
inputs:
  base:
    description: What the branch will be merged into, such as origin/main. By default, the pull request's target.
  suite:
    description: The command that runs the tests. By default, that of lc.jsonc or the project's manifests.
  setup:
    description: What to run in each scratch tree first.
  checks:
    description: More files that are checks and not source, as one glob a line.
  carry:
    description: Ignored files that scratch trees need, as one glob a line.
  results:
    description: The JUnit XML or TAP files that the suite writes, as one glob a line.
  timeout:
    description: The limit for each run, in seconds.
  waive:
    description: Intended findings, as one [CODE:]FILE[::TEST] a line.
  deny:
    description: Warnings that fail the gate, as one code a line, or `warnings`.
  warn:
    description: Errors that are only warnings, as one code a line.
  seal:
    description: Gate the job that has this seal, as `lc init` printed it, and not the branch.
  job:
    description: Gate the job that has this name or folder, and not the branch.
  strict:
    description: Fail on any exception. By default true with `seal`, and else false.
  deep:
    description: Also run mutation testing on the changed lines.
    default: "false"
  deep-budget:
    description: How many mutants to try.
  jobs:
    description: How many proofs to run side by side.
  out:
    description: More reports to write, as one file a line.
  headline:
    description: The line that opens the report.
  group-by:
    description: For a job, the field that coverage is grouped by.
  verdict-vocab:
    description: Other words for the three verdicts, as GOOD,MID,BAD.
  args:
    description: Any other flags of `lc gate`, as one word a line.
  approve-label:
    description: "Count only the Lc-Waive trailers that were pushed before this label was set. For a later trailer or a forced push, take the label off and set it again. Needs `actions: read`."
  comment:
    description: "Keep the report in one comment on the pull request, which needs `pull-requests: write`."
    default: "true"
  comment-key:
    description: Tells this check's comment from those of others, as in a matrix. By default, the id of the workflow's job.
  token:
    description: The token for the comment and the label. The project's tests never get it.
    default: ${{ github.token }}
  upload-sarif:
    description: "Upload the findings to code scanning, which needs `security-events: write`."
    default: "true"
  working-directory:
    description: Where the repository was checked out.
    default: "."
  release:
    description: The URL or folder of the release to install. By default, this version's, in this action's repository.

outputs:
  markdown:
    description: The path of the Markdown report, which gives the reason where the gate reached no verdict.
    value: ${{ steps.gate.outputs.markdown }}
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

    - name: Fetch the history
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_BASE: ${{ inputs.base }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: bash "$GITHUB_ACTION_PATH/cli/action/history.sh"

    - name: Find the approved commit
      id: approval
      if: ${{ inputs.approve-label != '' && inputs.seal == '' && inputs.job == '' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_APPROVE_LABEL: ${{ inputs.approve-label }}
        INPUT_TOKEN: ${{ inputs.token }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: bash "$GITHUB_ACTION_PATH/cli/action/approval.sh"

    - name: Run the gate
      id: gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_SUITE: ${{ inputs.suite }}
        INPUT_SETUP: ${{ inputs.setup }}
        INPUT_CHECKS: ${{ inputs.checks }}
        INPUT_CARRY: ${{ inputs.carry }}
        INPUT_RESULTS: ${{ inputs.results }}
        INPUT_TIMEOUT: ${{ inputs.timeout }}
        INPUT_WAIVE: ${{ inputs.waive }}
        INPUT_DENY: ${{ inputs.deny }}
        INPUT_WARN: ${{ inputs.warn }}
        INPUT_SEAL: ${{ inputs.seal }}
        INPUT_JOB: ${{ inputs.job }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_DEEP: ${{ inputs.deep }}
        INPUT_DEEP_BUDGET: ${{ inputs.deep-budget }}
        INPUT_JOBS: ${{ inputs.jobs }}
        INPUT_OUT: ${{ inputs.out }}
        INPUT_HEADLINE: ${{ inputs.headline }}
        INPUT_GROUP_BY: ${{ inputs.group-by }}
        INPUT_VERDICT_VOCAB: ${{ inputs.verdict-vocab }}
        INPUT_ARGS: ${{ inputs.args }}
        APPROVED: ${{ steps.approval.outputs.commit }}
        APPROVAL_NOTE: ${{ steps.approval.outputs.note }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        COMMIT_BEFORE: ${{ github.event.merge_group.base_sha || github.event.before }}
      run: bash "$GITHUB_ACTION_PATH/cli/action/gate.sh"

    - name: Keep the comment up to date
      if: ${{ !cancelled() && inputs.comment == 'true' && steps.gate.outputs.markdown != '' }}
      continue-on-error: true
      shell: bash
      env:
        INPUT_TOKEN: ${{ inputs.token }}
        COMMENT_KEY: ${{ inputs.comment-key || github.job }}
        REPORT: ${{ steps.gate.outputs.markdown }}
      run: bash "$GITHUB_ACTION_PATH/cli/action/comment.sh"

    - name: Upload the findings
      if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.gate.outputs.sarif != '' }}
      # A repository without code scanning refuses the upload, and that is no verdict on the work.
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.gate.outputs.sarif }}
        checkout_path: ${{ github.workspace }}/${{ inputs.working-directory }}
        category: lc-gate${{ inputs.job && format('-{0}', inputs.job) }}
