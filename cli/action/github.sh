# Calls to GitHub's REST API, for the steps that hold the token. The gate's own step never has it.

PAGE_SIZE=100

# api METHOD PATH [CURL_OPTION...] prints the answer, and fails on an error status.
api() {
  local method=$1 path=$2
  shift 2
  # On a command line, other processes could read the token.
  curl --silent --show-error --fail --max-time 60 --request "$method" \
    --header @<(printf 'Authorization: Bearer %s\n' "$INPUT_TOKEN") \
    --header "Accept: application/vnd.github+json" --header "X-GitHub-Api-Version: 2022-11-28" \
    "$@" "$GITHUB_API_URL/$path"
}

# list PATH prints the entries of all pages of a list, one a line.
list() {
  local number=1 page
  while :; do
    page=$(api GET "$1?per_page=$PAGE_SIZE&page=$number") || return
    jq -c '.[]' <<< "$page" || return
    [ "$(jq length <<< "$page")" -eq "$PAGE_SIZE" ] || return 0
    number=$((number + 1))
  done
}

# event FILTER prints a field of the event that started the workflow, or nothing.
event() {
  jq -r "$1 // empty" "$GITHUB_EVENT_PATH"
}
