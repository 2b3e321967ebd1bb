#!/bin/bash
# Keeps the report in one comment on the pull request. The verdict does not depend on it.
set -eo pipefail
source "$(dirname "$0")/github.sh"

# GitHub refuses a comment of more than 65,536 characters.
MOST_CHARACTERS=60000

give_up() {
  echo "::notice::The report is only in the job's summary. A comment needs pull-requests: write, which a pull request from a fork never has"
  exit 0
}

number=$(event .pull_request.number)
[ -n "$number" ] || exit 0
issues=repos/$GITHUB_REPOSITORY/issues
marker="<!-- lc gate $(jq -rn --arg key "$COMMENT_KEY" '$key | @uri | gsub("-"; "%2D")') -->"
# The token of a workflow or an app has no user, and comments as a bot.
login=$(api GET user 2> /dev/null | jq -r .login) || login=
comments=$(list "$issues/$number/comments") || give_up
# Anyone can copy the marker into a comment of their own.
id=$(jq -sr --arg marker "$marker" --arg login "$login" '
  map(select((.body // "" | startswith($marker)) and if $login == "" then .user.type == "Bot" else .user.login == $login end))
  | first | .id // empty' <<< "$comments")

body=$(jq -Rs --arg marker "$marker" --arg commit "$(event .pull_request.head.sha)" --argjson most "$MOST_CHARACTERS" \
  --arg run "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID" '
  (if length > $most then "cut short; the whole report is in" else "from" end) as $link
  | { body: "\($marker)\nChecked at \($commit), \($link) [this run](\($run)).\n\n\(.[:$most])" }' "$REPORT")
if [ -n "$id" ]; then request=(PATCH "$issues/comments/$id"); else request=(POST "$issues/$number/comments"); fi
api "${request[@]}" --header "Content-Type: application/json" --data-binary @- <<< "$body" > /dev/null || give_up
