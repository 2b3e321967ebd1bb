// What in a document is worth a pin, for `--init` and `--coverage`. It is what `--base` guards, less plain steps.
import type { Support } from "./check.ts";
import { type ShellCommand, wholeCommandsOf } from "./checks/guard.ts";
import { type DutyKind, dutyOf } from "./duties/duty.ts";
import { type SkillPassage, skillPassagesOf } from "./duties/passages.ts";
import { restrictionsIn } from "./duties/settings.ts";
import { readFrontMatter } from "./front_matter.ts";
import { type CheckedPage, frontMatterOf } from "./page.ts";
import { isLive } from "./scope.ts";

export type PinCandidate =
  & Support
  & { /** Lower comes first when there are too many. */ rank: number }
  & ({ passage: SkillPassage } | { guard: ShellCommand } | { setting: string });

const RANKS: Partial<Record<DutyKind, number>> = {
  "confirmation step": 1,
  stop: 1,
  prohibition: 2,
  limit: 2,
  condition: 3,
  duty: 3,
  check: 4,
  command: 4,
};
const CONDITION = /^(?:if|test|\[\[?|!|command -v|git diff|grep -q)\s|\|\||&&/;
const BAILS_OUT = /\b(?:exit|continue|return|break|die|abort|raise|throw)\b/;

/** The shell commands that test something and then stop or skip, innermost only. */
function guardsIn({ pieces }: CheckedPage): ShellCommand[] {
  const shell = pieces.filter((piece) =>
    isLive(piece) && /^(?:|(?:ba|z)?sh|shell|console)$/.test(piece.block.language ?? "")
  );
  return shell.flatMap((piece) => {
    const guards = wholeCommandsOf(piece).filter(({ text }) =>
      CONDITION.test(text) && BAILS_OUT.test(text) && text.length < 400
    );
    return guards.filter((guard, at) => !(guards[at + 1] && guards[at + 1]!.start < guard.end));
  });
}

function settingsIn(page: CheckedPage): PinCandidate[] {
  const piece = frontMatterOf(page);
  return !piece ? [] : restrictionsIn(readFrontMatter(piece.block.text))
    .map(([setting, { text, offset }]) => ({ piece, line: piece.block.line + offset, text, rank: 0, setting }));
}

/** The restrictions, duties, guards and commands of a page, in order. */
export function candidatesIn(page: CheckedPage): PinCandidate[] {
  const guards = guardsIn(page);
  const guardsOf = Map.groupBy(guards, ({ piece }) => piece);
  const all = skillPassagesOf(page);
  const passages = all.flatMap((passage, at): PinCandidate[] => {
    const { piece, line, text, command, leads, terms } = passage;
    const rank = RANKS[dutyOf(passage) ?? "step"];
    // Each of these is pinned with something else: its entries, its guard, or the command that waits for it.
    const isPart = command
      ? all[at + 1]?.command?.needs === command ||
        guardsOf.get(piece)?.some(({ start, end }) => command.start < end && command.end > start)
      : leads && terms.size < 3 && !passage.stance.asks;
    return rank === undefined || isPart ? [] : [{ piece, line, text, rank, passage }];
  });
  return [...settingsIn(page), ...passages, ...guards.map((guard) => ({ ...guard, rank: 1, guard }))]
    .sort((a, b) => a.line - b.line);
}
