#!/bin/bash
# Finds the last commit that was pushed before the approving label was set. A commit's own date is whatever its
# author says, so the time of a push is taken from the workflow run that it started.
set -eo pipefail
source "$(dirname "$0")/github.sh"

finish() {
  printf 'commit=%s\nnote=%s\n' "$1" "$(tr -d '\r\n' <<< "$2")" >> "$GITHUB_OUTPUT"
  exit 0
}

unknown() {
  echo "::warning::$1, so no Lc-Waive trailer counts"
  finish none "$1, so no Lc-Waive trailer counts."
}

number=$(event .pull_request.number)
if [ -z "$number" ]; then
  # What reaches a merge queue or the default branch has been through its pull request.
  [ "$GITHUB_EVENT_NAME" != merge_group ] && [ "$GITHUB_REF" != "refs/heads/$DEFAULT_BRANCH" ] || finish "" ""
  finish none "Outside a pull request, no Lc-Waive trailer counts."
fi

events=$(list "repos/$GITHUB_REPOSITORY/issues/$number/events") ||
  unknown "The labels of the pull request could not be read, which needs pull-requests: read"
setting=$(jq -sc --arg name "$INPUT_APPROVE_LABEL" '
  map(select((.event == "labeled" or .event == "unlabeled") and (.label.name | ascii_downcase) == ($name | ascii_downcase)))
  | sort_by(.created_at, .id) | last | select(.event == "labeled")' <<< "$events")
[ -n "$setting" ] || finish none "An Lc-Waive trailer counts once a reviewer has set the label \`$INPUT_APPROVE_LABEL\`."

if [ "$(event .action)" = labeled ] && [ "$(event .label.name)" = "$(jq -r .label.name <<< "$setting")" ]; then
  commit=$(event .pull_request.head.sha)
else
  time=$(jq -r .created_at <<< "$setting")
  runs=$(api GET "repos/$GITHUB_REPOSITORY/actions/runs" --get --data "event=pull_request&per_page=$PAGE_SIZE" \
    --data-urlencode "branch=$(event .pull_request.head.ref)" --data-urlencode "created=<$time") ||
    unknown "The earlier pushes could not be read, which needs actions: read"
  # A fork may have a branch of the same name.
  commit=$(jq -r --arg time "$time" --arg fork "$(event .pull_request.head.repo.id)" '
    .workflow_runs | map(select(.created_at < $time and (.head_repository.id | tostring) == $fork))
    | max_by(.created_at) | .head_sha // empty' <<< "$runs")
fi

again="For later ones, take the label \`$INPUT_APPROVE_LABEL\` off and set it again."
# After a forced push, the commit may be gone.
git cat-file -e "$commit^{commit}" 2> /dev/null || finish none "No Lc-Waive trailer here was pushed before the approval. $again"
finish "$commit" "\`$(jq -r .actor.login <<< "$setting")\` approved the Lc-Waive trailers up to ${commit:0:12}. $again"
