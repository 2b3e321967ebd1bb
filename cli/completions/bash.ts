import { shellQuote } from "../../lib/shell.ts";
import type { CommandInfo } from "../command_tree.ts";
import { offerArms, subcommandPattern } from "./cases.ts";

export function bashCompletions(commands: readonly CommandInfo[]): string {
  return `_lc() {
  local command=lc current=\${COMP_WORDS[COMP_CWORD]} word offer=
  COMPREPLY=()
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == -- ]] && return
    case "$command $word" in ${subcommandPattern(commands)}) command="$command $word" ;; esac
  done
  case "$command:\${COMP_WORDS[COMP_CWORD-1]}:$current" in
${offerArms(commands, (offer) => `offer=${shellQuote(offer.map(({ word }) => word).join(" "))}`)}
  esac
  COMPREPLY=($(compgen -W "$offer" -- "$current"))
}
complete -o default -F _lc lc
`;
}
