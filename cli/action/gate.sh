#!/bin/bash
# This folder holds the steps of the GitHub Action, which action.yml runs.
# This one turns the action's inputs into flags, runs the gate, and adds its report to the job's summary.
set -eo pipefail

reports=$(mktemp -d "$RUNNER_TEMP/lc-reports.XXXXXX")
# On a runner that outlives its job, an earlier pull request may have written the kept runs.
flags=(--fresh --out "$reports/gate.sarif" --out "$reports/gate.md" --out "$reports/gate.html")

value() { [ -z "$2" ] || flags+=("--$1=$2"); }
values() { while read -r line; do value "$1" "${line%$'\r'}"; done <<< "$2"; }
switch() {
  case $2 in
    true) flags+=("--$1") ;;
    false | "") ;;
    *) echo "::error::The input $1 has to be true or false" && exit 2 ;;
  esac
}

# In a pull request, lc finds the target itself. A push to the default branch is compared with the commit before it,
# and a merge queue with its base.
base_of_event() {
  if [ -n "$GITHUB_BASE_REF" ] || [ -z "$DEFAULT_BRANCH" ]; then
    return
  elif [ "$GITHUB_EVENT_NAME" = merge_group ] || [ "$GITHUB_REF" = "refs/heads/$DEFAULT_BRANCH" ]; then
    echo "${COMMIT_BEFORE:-HEAD^}"
  else
    echo "origin/$DEFAULT_BRANCH"
  fi
}

if [ -z "$INPUT_SEAL$INPUT_JOB" ] && ! grep -Eq '^ *--(ledger|mode|job|seal)(=|\s*$)' <<< "$INPUT_ARGS"; then
  # A pull request must not be able to choose its own gate by adding a job.
  flags+=(--branch)
  value base "${INPUT_BASE:-$(base_of_event)}"
else
  value base "$INPUT_BASE"
fi
value seal "$INPUT_SEAL"
value job "$INPUT_JOB"
value suite "$INPUT_SUITE"
value setup "$INPUT_SETUP"
value timeout "$INPUT_TIMEOUT"
value deep-budget "$INPUT_DEEP_BUDGET"
value jobs "$INPUT_JOBS"
value headline "$INPUT_HEADLINE"
value group-by "$INPUT_GROUP_BY"
value verdict-vocab "$INPUT_VERDICT_VOCAB"
value approved "$APPROVED"
values checks "$INPUT_CHECKS"
values carry "$INPUT_CARRY"
values results "$INPUT_RESULTS"
values waive "$INPUT_WAIVE"
values deny "$INPUT_DENY"
values warn "$INPUT_WARN"
values out "$INPUT_OUT"
switch strict "${INPUT_STRICT:-${INPUT_SEAL:+true}}"
switch deep "$INPUT_DEEP"
while read -r word; do [ -z "$word" ] || flags+=("$word"); done <<< "$INPUT_ARGS"

# Where it reaches no verdict, the gate puts the reason in place of a report that it finds.
echo "The gate ended before it wrote a report." > "$reports/gate.md"
status=0
lc gate "${flags[@]}" || status=$?
[ -z "$APPROVAL_NOTE" ] || ! grep -q Lc-Waive "$reports/gate.md" || printf '\n%s\n' "$APPROVAL_NOTE" >> "$reports/gate.md"
cat "$reports/gate.md" >> "$GITHUB_STEP_SUMMARY"
echo "markdown=$reports/gate.md" >> "$GITHUB_OUTPUT"
[ "$status" -gt 1 ] || printf 'sarif=%s\nhtml=%s\n' "$reports/gate.sarif" "$reports/gate.html" >> "$GITHUB_OUTPUT"
exit "$status"
