#!/bin/bash
# actions/checkout fetches one commit unless told otherwise, and the gate needs the history back to base.
set -eo pipefail

[ "$(git rev-parse --is-shallow-repository 2> /dev/null)" = true ] || exit 0
wanted=("$(git rev-parse HEAD)")
branch=${GITHUB_BASE_REF:-$DEFAULT_BRANCH}
case $INPUT_BASE in origin/*) branch=${INPUT_BASE#origin/} ;; esac
[ -z "$branch" ] || wanted+=("+refs/heads/$branch:refs/remotes/origin/$branch")
git fetch --quiet --no-tags --unshallow origin "${wanted[@]}" ||
  echo "::warning::The history could not be fetched. Check out with fetch-depth: 0"
