import { shellQuote } from "../../lib/shell.ts";
import type { CommandInfo } from "../command_tree.ts";
import { type Offer, offerArms, subcommandPattern } from "./cases.ts";

function assign(offer: Offer): string {
  const entries = offer.map(({ word, description }) => description ? `${word}:${description}` : word);
  return `offer=(${entries.map(shellQuote).join(" ")})`;
}

/** Works both as a file `_lc` on `fpath` and when it is sourced. */
export function zshCompletions(commands: readonly CommandInfo[]): string {
  return `#compdef lc
_lc() {
  local command=lc word
  local -a offer
  for word in "\${(@)words[2,CURRENT-1]}"; do
    [[ $word == -- ]] && { _files; return }
    case "$command $word" in ${subcommandPattern(commands)}) command="$command $word" ;; esac
  done
  case "$command:\${words[CURRENT-1]}:\${words[CURRENT]}" in
${offerArms(commands, assign)}
  esac
  _describe lc offer || _files
}
if [[ \${funcstack[1]} == _lc ]]; then _lc "$@"; else compdef _lc lc; fi
`;
}
