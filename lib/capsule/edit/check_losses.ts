// The checks that an edit of a capsule dropped or loosened.
import { posix } from "node:path";
import { safeParse } from "npm:valibot@1.6.0";
import { InputError } from "../../errors.ts";
import { parseJsonc } from "../../jsonc.ts";
import { buildCheck } from "../checks.ts";
import type { CheckOutcome } from "../check.ts";
import { inlineJson } from "../inline_json.ts";
import { holds } from "../judge.ts";
import { pageOfPin } from "../page.ts";
import { CHECK_SCHEMAS, type CheckKind, kindsOf, type WrittenCheck } from "../schema.ts";
import { respelled } from "../tokenize.ts";
import { type FileEdit, fileNamedBy, type Loss } from "./file_edit.ts";

/** A changed check is looked for in its own promise, and then among this many others. */
const MOST_COMPARED = 200;

/** Every key that a check can have. */
type AnyCheck =
  & Partial<Record<Exclude<CheckKind, "exists"> | "section" | "in" | "before" | "within", string>>
  & { min?: number; max?: number; except?: string | string[] };

interface ListedCheck {
  id: string;
  kind: CheckKind;
  written: WrittenCheck & AnyCheck;
  /** The file that it reads, from the capsule's folder. */
  file: string;
  line: number;
}

/** The checks that are valid. The files that they name need not exist, and `lc verify` reports the rest. */
function checksIn(text: string, path: string): ListedCheck[] {
  const { value, locate } = parseJsonc(text, path);
  const { files, promises } = Object(value);
  const listed = (list: unknown): Record<string, unknown>[] => Array.isArray(list) ? list.map(Object) : [];
  return listed(promises).flatMap(({ id, checks }, index) =>
    listed(checks).flatMap((entry, number): ListedCheck[] => {
      const [kind] = kindsOf(entry);
      const parsed = kind && safeParse(CHECK_SCHEMAS[kind], entry);
      if (!kind || !parsed?.success) return [];
      const file = posix.normalize(String(files?.[parsed.output.file ?? "runtime"]));
      const line = Number(/\d+$/.exec(locate(["promises", index, "checks", number]))![0]);
      return [{ id: String(id), kind, written: parsed.output, file, line }];
    })
  );
}

const pinOf = ({ states, keeps, guard }: AnyCheck): string | undefined => states ?? keeps ?? guard;
const placeOf = ({ guard, in: place }: AnyCheck): string => guard ? "code" : place ?? "prose";

/** Whether a document that held only the new pin would keep the old one, as it does after an honest `--accept`. */
function pinsAsMuch(old: AnyCheck, now: AnyCheck): boolean {
  const [was, is, place] = [pinOf(old)!, pinOf(now), placeOf(old)];
  if (is === undefined || place !== placeOf(now)) return false;
  if (was === is) return true;
  try {
    const check = buildCheck("keeps", { keeps: was, in: place as "code" }, "");
    return holds(check.judge(pageOfPin(is, place)) as CheckOutcome);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

const alternatives = (regex = ""): string[] => /[([\\]\||\([^)]*\|/.test(regex) ? [regex] : regex.split("|");
const includesAll = (all: string[], some: string[]): boolean => some.every((each) => all.includes(each));

/** Whether a new check fails wherever an old one did. */
function isAsStrict(old: AnyCheck, now: AnyCheck): boolean {
  const looksAsWidely = [undefined, old.section].includes(now.section) && [undefined, old.in].includes(now.in);
  const looksAsClosely = (!old.section || !!now.section) && (!old.in || old.in === now.in);
  if (old.forbid) {
    return looksAsWidely && includesAll(alternatives(now.forbid), alternatives(old.forbid)) &&
      includesAll([old.except ?? []].flat(), [now.except ?? []].flat());
  }
  if (old.limit) {
    return looksAsWidely && old.limit === now.limit && (now.max ?? Infinity) <= (old.max ?? Infinity) &&
      (now.min ?? -Infinity) >= (old.min ?? -Infinity);
  }
  if (old.require) {
    return looksAsClosely && !!now.require && includesAll(alternatives(old.require), alternatives(now.require));
  }
  if (pinOf(old) === undefined) return true;
  return (!old.before || !!now.before) && (!now.within || respelled(old.within) === respelled(now.within)) &&
    pinsAsMuch(old, now);
}

const shown = ({ written }: ListedCheck): string => inlineJson(written);

/** `renames` has the new path of each document that was renamed, by its old path. */
export function checkLosses({ path, oldPath, before, after }: FileEdit, renames: Map<string, string>): Loss[] {
  let olds: ListedCheck[];
  try {
    olds = checksIn(before!, oldPath);
  } catch (error) {
    // A capsule that could not be read checked nothing.
    if (error instanceof InputError) return [];
    throw error;
  }
  if (after === undefined) {
    const message = "the capsule is deleted";
    return olds.length > 0 ? [{ code: "check-removed", path, message, was: olds.map(shown), now: [] }] : [];
  }
  const news = checksIn(after, path);
  const unchanged = new Set(news.map((now) => `${fileNamedBy(path, now.file)} ${shown(now)}`));
  const byId = Map.groupBy(news, ({ id }) => id);
  return olds.flatMap((old): Loss[] => {
    const was = fileNamedBy(oldPath, old.file);
    const file = renames.get(was) ?? was;
    if (unchanged.has(`${file} ${shown(old)}`)) return [];
    const own = byId.get(old.id) ?? [];
    const onFile = [...own, ...news.slice(0, MOST_COMPARED)]
      .filter((now) => fileNamedBy(path, now.file) === file || now.file === old.file);
    if (onFile.some((now) => isAsStrict(old.written, now.written))) return [];
    const heir = own.find(({ kind }) => kind === old.kind);
    const message = `a "${old.kind}" check is ${heir ? "changed, and may let more through" : "gone"}`;
    return [{
      code: "check-removed",
      path,
      line: heir?.line,
      id: old.id,
      message,
      was: [shown(old)],
      now: heir ? [shown(heir)] : [],
    }];
  });
}
