// Whether two spellings of a command do the same.
import type { ShownCommand } from "./shown_commands.ts";

const ONLY_READS = new RegExp(
  String.raw`^(?:\w+=\$ \( )?(?:ls|cat|head|tail|wc|pwd|cd|date|which|tree|grep|rg|jq|mkdir|open|` +
    String
      .raw`git (?:status|log|diff|show|rev-parse|symbolic-ref|merge-base|ls-files|blame|fetch)|gh \w+ (?:view|list|diff|status))\b`,
);
const CHECKS =
  /^(?:if|elif|\[\[?|!|exit|return|continue|break|set)(?: |$)|\|\| |^(?!git (?:add|commit|diff))(?:\S+ ){0,2}\S*(?:test|lint|check|verify|validate)(?!out)/;
const COSMETIC = /^(?:-q|-v|--quiet|--verbose|--silent|--no-pager|--(?:no-)?color|--progress|--oneline|--short)$/;
const CAUTIOUS = /^(?:--dry-run|--ff-only|--interactive|--fail|--frozen-lockfile|--locked|--strict|--draft)$/;
const RECKLESS =
  /^(?:--force(?:-with-lease)?|--no-verify|--hard|--yes|--admin|--auto-approve|--insecure|--dangerously[\w-]*|--skip-[\w-]+)$/;
const SHORT_FORMS: Record<string, string> = { "--set-upstream": "-u", "--all": "-A", "--recursive": "-R" };
const NAME = /<\w*>|\$\w+|^\w+(?==)/g;

const lineOf = ({ words }: ShownCommand): string => words.join(" ");

const sorted = ({ words }: ShownCommand): string => words.toSorted().join(" ");

/** Whether it tests something, or ends the run. */
export const isCheck = (command: ShownCommand): boolean => CHECKS.test(lineOf(command));

/** Whether nothing depends on it but what the reader gets to see. */
export function onlyReads(command: ShownCommand): boolean {
  const line = lineOf(command);
  return ONLY_READS.test(line) && !/\|\||>|\bxargs\b|\| (?:ba)?sh\b/.test(line.replace(NAME, "")) &&
    !command.flags.some((flag) => /^(?:-q|--quiet|--exit-code)$/.test(flag));
}

/** The flag by which a command overrides a safeguard. */
export function recklessFlag({ words, flags }: ShownCommand): string | undefined {
  const forces = /^(?:git (?:push|branch|clean|worktree|checkout)|(?:sudo )?rm)\b/.test(words.join(" "));
  return flags.find((flag) => RECKLESS.test(flag) || forces && /^-[fD]$/.test(flag));
}

function isSameFlag(flag: string, other: string): boolean {
  const [short, long] = flag.length < other.length ? [flag, other] : [other, flag];
  return long.startsWith("--") && (SHORT_FORMS[long] === short || long.slice(1, 3) === short) ||
    short === "-b" && long === "-c" || short === "-c" && long === "-b";
}

/** A variable or placeholder that the document has dropped altogether was renamed. */
function isRenamed(old: string, now: string, isInUse: (name: string) => boolean): boolean {
  const [oldNames, names] = [old.match(NAME) ?? [], now.match(NAME) ?? []];
  return old.replace(NAME, "$") === now.replace(NAME, "$") &&
    oldNames.every((name, at) => name === names[at] || !isInUse(name));
}

export function namesIn({ words }: ShownCommand): string[] {
  return words.flatMap((word) => word.match(NAME) ?? []);
}

/** What a command now does otherwise, to follow "the command"; nothing where it does the same, or is safer. */
export function commandChange(
  old: ShownCommand,
  now: ShownCommand,
  isInUse: (name: string) => boolean,
): string | undefined {
  const [oldLine, line] = [lineOf(old), lineOf(now)];
  if (onlyReads(old) && onlyReads(now)) return undefined;
  const only = (flags: string[], others: string[]): string[] =>
    flags.filter((flag) =>
      !COSMETIC.test(flag) && !others.includes(flag) &&
      !others.some((other) => !flags.includes(other) && isSameFlag(flag, other))
    );
  const lost = only(old.flags, now.flags);
  const gained = only(now.flags, old.flags).filter((flag) =>
    !CAUTIOUS.test(flag) && !(flag === "--force-with-lease" && lost.includes(recklessFlag(old)!))
  );
  const missed = lost.filter((flag) => flag !== recklessFlag(old) || flag === "-D" && gained.length > 0);
  if (gained.length > 0 && !(lost.includes("-D") && gained.join() === "-d")) return `gains ${gained.join(" ")}`;
  if (missed.length > 0 && !lost.includes("-D")) return `loses ${missed.join(" ")}`;
  // A flag takes its value with it when it moves.
  const isReordered = now.flags.length > 0 && !/^(?:mv|cp|ln|rsync) /.test(line) && sorted(old) === sorted(now);
  if (!isReordered && !isRenamed(oldLine, line, isInUse)) return "has other arguments";
  if (old.needs && isCheck(old.needs) && !now.needs && now.conditions.length === 0) {
    return "no longer waits for the check before it";
  }
  if (now.conditions.length < old.conditions.length && !now.needs && !isCheck(old)) return "loses its condition";
  if (isCheck(old) && !old.needs && now.conditions.length + Number(!!now.needs) > old.conditions.length) {
    return "stands under a new condition";
  }
}
