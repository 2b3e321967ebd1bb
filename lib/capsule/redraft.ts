import { dirname } from "node:path";
import { parseTree } from "npm:jsonc-parser@3.3.1";
import { Refusal } from "../errors.ts";
import { editJsonc } from "../jsonc.ts";
import { readText, writeUsersFile } from "../system/files.ts";
import { displayPath, relativePath } from "../system/paths.ts";
import { renderPromise } from "./draft_promises.ts";
import { filesOf } from "./draft_targets.ts";
import { failures, judgeCapsule, type Judgement } from "./judge.ts";
import type { Capsule } from "./load.ts";
import { type DraftedCapsule, MOST_PROMISES, promisesFor } from "./new_promises.ts";
import { pageOpener } from "./page.ts";
import { CAPSULE_FORMAT } from "./schema.ts";
import { selectCapsules } from "./select.ts";

/** Adds to the list of promises as text, since an edit through the parser would lay out its last entry anew. */
function appended(text: string, rendered: string[]): string {
  const list = parseTree(text)!.children!.find(({ children }) => children![0]!.value === "promises")!.children![1]!;
  const last = list.children!.at(-1)!;
  const more = rendered.map((each) => `,\n${each}`).join("").replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
  return text.slice(0, last.offset + last.length) + more + text.slice(last.offset + last.length);
}

/** The capsule's text less some checks, and less the promises and red fixtures that those leave empty. */
function without(text: string, { promises, clauses, red }: Capsule, stale: Judgement[]): string {
  const gone = new Set(stale.map(({ clause }) => clause));
  const isEmptied = (id: string): boolean => clauses.every((clause) => clause.id !== id || gone.has(clause));
  const places = [
    ...[...gone].filter(({ id }) => !isEmptied(id)).map(({ at }) => at).reverse(),
    ...promises.flatMap(({ id }, at) => isEmptied(id) ? [["promises", at]] : []).reverse(),
    ...red.flatMap(({ id }, at) => isEmptied(id) ? [["red", at]] : []).reverse(),
  ];
  return places.reduce((rest, at) => editJsonc(rest, at, undefined), text);
}

/** Keeps what holds and what was written by hand as a regex, drops the pins that do not hold, and pins what is new. */
export async function redraft(document: string, path: string): Promise<DraftedCapsule> {
  const [capsule] = await selectCapsules([path]) as [Capsule];
  const open = pageOpener(capsule.root);
  const judgements = await judgeCapsule(capsule, open);
  const isPin = ({ clause }: Judgement): boolean => /^(?:states|keeps|guard)$/.test(clause.kind);
  const lostPins = failures(judgements).filter(isPin);
  const stale = failures(judgements).filter((each) =>
    isPin(each) || each.clause.kind === "limit" && lostPins.some(({ clause }) => clause.id === each.clause.id)
  );
  const keyOf = new Map([...capsule.files].map(([key, file]) => [file, key]));
  const files = new Map([...await filesOf(document)].map(([key, file]) => [
    keyOf.get(file) ?? (capsule.files.has(key) ? relativePath(dirname(path), file) : key),
    file,
  ]));
  const room = MOST_PROMISES + 1 - capsule.promises.length + lostPins.length;
  const { promises, keys, leftOut } = await promisesFor(files, open, judgements, room);
  if (promises.length === 0 && stale.length === capsule.clauses.length) {
    throw new Refusal(`Cannot redraft "${displayPath(path)}": no promise would be left`, "Delete the capsule");
  }
  const last = Math.max(0, ...capsule.promises.map(({ id }) => Number(/^PG-(\d+)$/.exec(id)?.[1] ?? 0)));
  const rendered = promises.map((promise, at) => renderPromise(`PG-${last + at + 1}`, promise));
  let text = without(appended(readText(path), rendered), capsule, stale);
  for (const key of keys) {
    if (!capsule.files.has(key)) text = editJsonc(text, ["files", key], relativePath(dirname(path), files.get(key)!));
  }
  writeUsersFile(path, promises.length > 0 ? editJsonc(text, ["format"], CAPSULE_FORMAT) : text);
  const dropped = stale.map(({ clause: { id, kind, written } }) => ({
    id,
    pin: String(written[kind as keyof typeof written]),
  }));
  return { path, added: promises.length, leftOut, dropped };
}
