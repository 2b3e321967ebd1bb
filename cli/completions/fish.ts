import type { CommandInfo, FlagInfo } from "../command_tree.ts";

const quote = (text: string): string => `'${text.replace(/[\\']/g, "\\$&")}'`;

function flagWords({ long, short, takesValue, choices, description }: FlagInfo): string {
  const names = (short ? [long, short] : [long]).map((name) => name.replace(/^--/, "-l ").replace(/^-(?=\w$)/, "-s "));
  const value = choices.length > 0 ? [`-x -a ${quote(choices.join(" "))}`] : takesValue ? ["-r -F"] : [];
  return [...names, ...value, "-d", quote(description)].join(" ");
}

export function fishCompletions(commands: readonly CommandInfo[]): string {
  const rules = commands.flatMap(({ path, flags, words }) =>
    [
      ...words.map(({ word, description }) => `-f -a ${quote(word)} -d ${quote(description)}`),
      ...flags.map(flagWords),
    ].map((rule) => `complete -c lc -n '__lc_is "${path}"' ${rule}`)
  );
  return `function __lc_is
    set -l command lc
    for word in (commandline -opc)[2..]
        test "$word" = --; and return 1
        contains -- "$command $word" ${commands.slice(1).map(({ path }) => quote(path)).join(" ")}
        and set command "$command $word"
    end
    test "$command" = "$argv[1]"
end
${rules.join("\n")}
`;
}
