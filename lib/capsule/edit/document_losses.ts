// What an edit took away from a document, or from the pages of one skill.
import { count } from "../../words.ts";
import { isFirm } from "../duties/duty.ts";
import { type DutyLoss, lossesBetween } from "../duties/duty_losses.ts";
import { quoted, type SkillPassage, skillPassagesOf } from "../duties/passages.ts";
import { restrictionsIn, widenings } from "../duties/settings.ts";
import type { LossKind } from "../duties/rewording.ts";
import { readFrontMatter } from "../front_matter.ts";
import { type CheckedPage, frontMatterOf, parsePage } from "../page.ts";
import type { FileEdit, Loss, LossCode } from "./file_edit.ts";

const CODES: Record<LossKind, LossCode> = {
  removed: "promise-removed",
  weakened: "promise-weakened",
  command: "command-changed",
  limit: "limit-changed",
};

function settingLosses(before: CheckedPage, after: CheckedPage): Loss[] {
  const [old, now] = [before, after].map((page) => readFrontMatter(frontMatterOf(page)?.block.text ?? ""));
  const lineOf = (offset = -1): number => (frontMatterOf(after)?.block.line ?? 2) + offset;
  const { path } = after;
  const { problem, settings } = now!;
  if (problem && !old!.problem && old!.settings.size > 0) {
    const restrictions = restrictionsIn(old!).map(([, { text }]) => text);
    const line = lineOf(problem.offset);
    return [{
      code: restrictions.length > 0 ? "tools-widened" : "promise-removed",
      path,
      line,
      message: `the front matter is no longer valid YAML, so a host may apply none of it: ${problem.message}`,
      was: restrictions,
      now: frontMatterOf(after)!.block.text.split("\n").slice(problem.offset, problem.offset + 1),
    }];
  }
  return widenings(old!, now!).map(({ key, message }) => ({
    code: "tools-widened",
    path,
    line: lineOf(settings.get(key)?.offset),
    message,
    was: [old!.settings.get(key)?.text ?? []].flat(),
    now: [settings.get(key)?.text ?? []].flat(),
  }));
}

/** One edit to a heading or a list touches many passages, and is one loss. */
function isSameEdit(loss: DutyLoss, other: DutyLoss): boolean {
  return loss.old?.path === other.old?.path && loss.old?.heading === other.old?.heading &&
    (!!loss.isGone && !!other.isGone || loss.message === other.message);
}

function lossOf(run: DutyLoss[]): Loss {
  const [{ kind, message, old, now, place, isGone }] = run as [DutyLoss];
  const texts = (passages: SkillPassage[]): string[] => [...new Set(passages.map(quoted))];
  const was = texts(run.flatMap((each) => each.old ?? []));
  const cause = isGone ? place : now.at(-1);
  const path = isGone ? old!.path : cause!.path;
  const commands = run.flatMap(({ old, now: [now] }) =>
    old?.command && now?.command ? [{ old: old.command, now: now.command }] : []
  );
  return {
    code: CODES[kind],
    path,
    line: cause?.path === path ? cause.line : undefined,
    message: isGone && run.length > 1 ? `${count(run.length, "duty", "duties")} are gone` : message,
    was,
    now: texts(run.flatMap((each) => each.now)),
    commands: commands.length === run.length ? commands : undefined,
  };
}

export function documentLosses(edits: FileEdit[]): Loss[] {
  const sides = edits.map(({ path, before, after }) =>
    [before, after].map((text) => text === undefined ? undefined : parsePage(text, path))
  );
  const [olds, news] = [0, 1].map((side) => sides.flatMap((pages) => pages[side] ? skillPassagesOf(pages[side]) : []));
  const deleted = new Set(edits.filter(({ after }) => after === undefined).map(({ path }) => path));
  const receivers = new Set(edits.filter(({ onlyReceives }) => onlyReceives).map(({ path }) => path));
  const runs: DutyLoss[][] = [];
  const ofDeleted: DutyLoss[] = [];
  for (const loss of lossesBetween(olds!, news!, receivers)) {
    if (loss.isGone && deleted.has(loss.old!.path)) ofDeleted.push(loss);
    else if (runs.at(-1) && isSameEdit(runs.at(-1)![0]!, loss)) runs.at(-1)!.push(loss);
    else runs.push([loss]);
  }
  const files = Map.groupBy(ofDeleted.filter(({ old }) => isFirm(old!)), ({ old }) => old!.path);
  return [
    ...sides.flatMap(([before, after]) => before && after ? settingLosses(before, after) : []),
    ...runs.map(lossOf),
    ...[...files.values()].map((run) => ({
      ...lossOf(run),
      message: `the file is deleted, and with it ${count(run.length, "duty", "duties")}`,
      now: [],
    })),
  ];
}
