// The reference pages, written from what the help and `lc explain` say.
import { RULE_GROUPS } from "../../lib/rule_groups.ts";
import type { CommandInfo } from "../command_tree.ts";
import { code, page, prose, table } from "./markdown.ts";

function section({ path, summary, details, usage, examples, operands, flags }: CommandInfo): string[] {
  const groups = Map.groupBy(flags.filter(({ long }) => long !== "--help"), ({ group }) => group);
  const described = operands.filter(({ description }) => description);
  return [
    `${"#".repeat(path.split(" ").length)} ${path}`,
    `${prose(summary)}.${details ? ` ${prose(details)}` : ""}`,
    `Usage: \`${usage}\``,
    ["```sh", ...examples, "```"].join("\n"),
    ...table(
      ["Argument", "Meaning"],
      described.map(({ name, description }) => [code(name), prose(description)]),
    ),
    ...[...groups].flatMap(([heading, members]) => [
      ...heading ? [prose(heading)] : [],
      ...table(["Flag", "Meaning"], members.map(({ term, description }) => [code(term), prose(description)])),
    ]),
  ];
}

export function commandsPage([, ...commands]: readonly CommandInfo[]): string {
  const index = commands.filter(({ path }) => path.split(" ").length === 2)
    .map(({ path, summary }) => [`[${code(path)}](#${path.replace(" ", "-")})`, prose(summary)]);
  return page([
    "# Commands",
    "Every command takes `--help`, and `lc --version` prints the version and the commit. The exit code is 0 where " +
    "all holds, 1 where it does not or a step was refused, 2 for bad input or usage, and 70 for a bug in `lc`.",
    ...table(["Command", "What it does"], index),
    ...commands.flatMap(section),
  ]);
}

export function rulesPage(): string {
  return page([
    "# Rules",
    "Every finding and warning has one of these codes. `lc explain CODE` prints the same. " +
    "An advisory warning is one that `--deny warnings` leaves alone.",
    ...RULE_GROUPS.flatMap(({ title, rules }) => [
      `## ${title}`,
      ...table(
        ["Code", "Level", "What has to hold", "Why"],
        rules.map((
          rule,
        ) => [code(rule.code), rule.advisory ? "advisory" : rule.severity, prose(rule.summary), prose(rule.why)]),
      ),
    ]),
  ]);
}
