import { countLineEnds } from "../../extract/markdown/sentences.ts";
import { InputError, Refusal } from "../errors.ts";
import { editJsonc } from "../jsonc.ts";
import { shellQuote } from "../shell.ts";
import { readText, writeUsersFile } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { listSome, shorten } from "../words.ts";
import { blamer } from "./blame.ts";
import type { Breach, PinnableText } from "./check.ts";
import { failures, holds, judgeCapsule, type Judgement, supportIn } from "./judge.ts";
import { type Capsule, parseCapsule } from "./load.ts";
import { pageOpener } from "./page.ts";
import { selectCapsules } from "./select.ts";
import { nearest, sentenceKey } from "./wording.ts";

export interface Acceptance {
  /** `path:line` of the check. */
  location: string;
  was: string;
  now: string;
}

function judge(capsule: Capsule): Promise<Judgement[]> {
  return judgeCapsule(capsule, pageOpener(capsule.root));
}

/** The text that `--at` names: by a line that it stands on, or by some of its words. */
function pointedAt({ clause, page }: Judgement, at: string, was: string): PinnableText {
  const line = Number(/^(?:.+:)?(\d+)$/.exec(at)?.[1]);
  const found = clause.check.pinsIn!(page!).filter((each) =>
    line
      ? each.line <= line && line <= each.line + countLineEnds(each.text)
      : sentenceKey(each.text).includes(sentenceKey(at))
  );
  const one = found.length === 1 ? found[0] : line ? nearest(was, found) : undefined;
  if (one) return one;
  throw new InputError(
    `Cannot accept ${clause.id}: "${at}" names ${found.length || "no"} live sentences or commands of ${page!.path}`,
    "Give --at a line, or words that only the new wording has",
  );
}

/** Whether a text already stood beside the pinned one, so that it is no rewording of it. Only git can tell. */
async function isOlder({ clause }: Judgement, file: string, now: string): Promise<boolean> {
  const { lastHeld } = await blamer()(clause, file);
  const outcome = lastHeld && await clause.check.judge(lastHeld);
  if (!outcome || !holds(outcome)) return false;
  const key = sentenceKey(now);
  const isPinned = outcome.support.some(({ text }) => key.includes(sentenceKey(text)));
  return !isPinned && !!clause.check.pinsIn?.(lastHeld).some(({ text }) => {
    const old = sentenceKey(text);
    return key === old || key.endsWith(`: ${old}`);
  });
}

async function rewrite(capsule: Capsule, id: string, judgements: Judgement[], at?: string): Promise<Acceptance[]> {
  const path = shellQuote(displayPath(capsule.path));
  const refuse = (cause: string, canPoint = false): never => {
    const point = canPoint
      ? `Point at the new wording with: lc verify ${path} --accept ${shellQuote(id)} --at LINE. Else fix`
      : "Fix";
    throw new Refusal(
      `Cannot accept ${id}: ${cause}`,
      `${point} the document or, to drop or loosen the promise, edit ${path}`,
    );
  };
  const pinned = supportIn(judgements);
  const failed = failures(judgements).filter(({ clause }) => clause.id === id);
  let text = readText(capsule.path);
  const accepted: Acceptance[] = [];
  let pointer = at;
  const breaches = failed.map((each) => ({ ...each, ...(each.outcome as { explain(): Breach }).explain() }));
  // Of several broken checks, the pointer is for the one that has no rewording in sight.
  for (const breach of breaches.toSorted((a, b) => Number(!!a.repin) - Number(!!b.repin))) {
    const { clause, page, message, was = "" } = breach;
    const canPoint = !!(page && clause.check.pinsIn);
    let { now = "", repin } = breach;
    if (pointer !== undefined && canPoint) {
      const target = pointedAt(breach, pointer, was);
      [now, repin, pointer] = [target.text, { section: undefined, ...target.repin() }, undefined];
    } else if (!repin) return refuse(message, canPoint);
    else if (pinned.some((each) => each.text === now)) {
      refuse("the text is gone, and the nearest to it is pinned by another check", canPoint);
    } else if (await isOlder(breach, capsule.files.get(clause.file)!, now)) {
      refuse(`the text is gone, and the nearest to it was there before: ${shorten(now)}`, canPoint);
    }
    for (const [key, value] of Object.entries(repin)) text = editJsonc(text, [...clause.at, key], value);
    accepted.push({ location: clause.location, was, now });
  }
  const [left] = failures(await judge(parseCapsule(text, capsule.path, capsule.root))).filter(({ clause }) =>
    clause.id === id
  );
  if (left?.outcome && !holds(left.outcome)) refuse(left.outcome.explain().message);
  writeUsersFile(capsule.path, text);
  return accepted;
}

/**
 * Pins a promise's reworded sentences and guards as they now stand, and keeps the capsule's comments. `at` names
 * the new wording, by its line or some of its words, where it is too far from the old to be found.
 */
export async function acceptRewording(
  paths: readonly string[],
  id: string,
  { root, at }: { root?: string; at?: string } = {},
): Promise<Acceptance[]> {
  const holders = (await selectCapsules(paths, root)).filter(({ promises }) => promises.some((each) => each.id === id));
  if (holders.length === 0) throw new InputError(`Cannot accept "${id}": no capsule has such a promise`);
  const broken: [Capsule, Judgement[]][] = [];
  for (const capsule of holders) {
    const judgements = await judge(capsule);
    if (failures(judgements).some(({ clause }) => clause.id === id)) broken.push([capsule, judgements]);
  }
  if (broken.length > 1) {
    const names = listSome(broken.map(([{ path }]) => displayPath(path)));
    throw new InputError(
      `Cannot accept ${id}: it is broken in more than one capsule: ${names}`,
      "Name the capsule",
    );
  }
  return broken[0] ? await rewrite(broken[0][0], id, broken[0][1], at) : [];
}
