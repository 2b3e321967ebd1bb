import { InputError, Refusal } from "../errors.ts";
import { editJsonc } from "../jsonc.ts";
import { readText, writeAtomic } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { listSome } from "../words.ts";
import { failures, holds, judgeCapsule, type Judgement } from "./judge.ts";
import { type Capsule, parseCapsule } from "./load.ts";
import { pageOpener } from "./page.ts";
import { selectCapsules } from "./select.ts";

export interface Acceptance {
  /** `path:line` of the check. */
  location: string;
  was: string;
  now: string;
}

function judge(capsule: Capsule): Promise<Judgement[]> {
  return judgeCapsule(capsule, pageOpener(capsule.root));
}

async function rewrite(capsule: Capsule, id: string, judgements: Judgement[]): Promise<Acceptance[]> {
  const refuse = (cause: string): never => {
    throw new Refusal(
      `Cannot accept ${id}: ${cause}`,
      `Fix the document or, to drop or loosen the promise, edit ${displayPath(capsule.path)}`,
    );
  };
  const pinned = judgements.flatMap(({ outcome }) => outcome && holds(outcome) ? outcome.support : []);
  let text = readText(capsule.path);
  const accepted: Acceptance[] = [];
  for (const { clause, outcome } of judgements) {
    if (clause.id !== id || !outcome || holds(outcome)) continue;
    const { message, was = "", now = "", repin } = outcome.explain();
    if (!repin) return refuse(message);
    if (pinned.some((each) => each.text === now)) {
      refuse("the text is gone, and the nearest to it is pinned by another check");
    }
    for (const [key, value] of Object.entries(repin)) text = editJsonc(text, [...clause.at, key], value);
    accepted.push({ location: clause.location, was, now });
  }
  const [left] = failures(await judge(parseCapsule(text, capsule.path, capsule.root))).filter(({ clause }) =>
    clause.id === id
  );
  if (left?.outcome && !holds(left.outcome)) refuse(left.outcome.explain().message);
  writeAtomic(capsule.path, text);
  return accepted;
}

/** Pins a promise's reworded sentences and guards as they now stand, and keeps the capsule's comments. */
export async function acceptRewording(
  paths: readonly string[],
  id: string,
  root?: string,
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
  return broken[0] ? await rewrite(broken[0][0], id, broken[0][1]) : [];
}
