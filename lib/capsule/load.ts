import { basename, dirname, join, resolve } from "node:path";
import { visit } from "npm:jsonc-parser@3.3.1";
import { type GenericSchema, type InferOutput, safeParse, unknown } from "npm:valibot@1.6.0";
import { InputError } from "../errors.ts";
import { type JSONPath, parseJsonc } from "../jsonc.ts";
import { LIMITS } from "../limits.ts";
import { exists, readText, realPath } from "../system/files.ts";
import { isInside, relativePath } from "../system/paths.ts";
import { StoredFormat } from "../stored.ts";
import { validate } from "../validate.ts";
import type { CapsuleCheck } from "./check.ts";
import { buildCheck } from "./checks.ts";
import {
  CAPSULE_FORMAT,
  capsuleSchema,
  CHECK_KINDS,
  CHECK_SCHEMAS,
  type CheckKind,
  kindsOf,
  type WrittenCheck,
} from "./schema.ts";

/** A check with its place in a capsule. */
export interface Clause {
  kind: CheckKind;
  written: WrittenCheck;
  check: CapsuleCheck;
  /** The id of its promise. */
  id: string;
  /** The key of the file that it reads. */
  file: string;
  at: JSONPath;
  location: string;
}

/** Full paths by key. */
export type Files = Map<string, string>;

export interface RedFixture {
  id: string;
  /** A key without a path stands for a file that is gone. */
  files: Map<string, string | undefined>;
  location: string;
}

export interface Capsule {
  name: string;
  path: string;
  root: string;
  files: Files;
  promises: { id: string; says?: string }[];
  clauses: Clause[];
  red: RedFixture[];
}

const STORED = new StoredFormat(CAPSULE_FORMAT, capsuleSchema(unknown()));

/** JSON keeps the last of two equal keys, which would drop a check unseen. */
function refuseRepeatedKeys(text: string, name: string): void {
  const open: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, _offset, _length, line) {
      if (open.at(-1)!.has(key)) throw new InputError(`${name}:${line + 1}: the key "${key}" stands twice`);
      open.at(-1)!.add(key);
    },
  });
}

/** Reads the text of a capsule that lives at `path`. Anything amiss is an `InputError` with `path:line`. */
export function parseCapsule(text: string, path: string, root: string): Capsule {
  const shown = relativePath(root, path);
  const { value, locate } = parseJsonc(text, shown);
  refuseRepeatedKeys(text, shown);

  const refuse = (at: JSONPath, problem: string): never => {
    throw new InputError(`${locate(at)}: ${problem}`);
  };
  const read = <S extends GenericSchema>(schema: S, part: unknown, at: JSONPath): InferOutput<S> => {
    const { success, output, issues } = safeParse(schema, part, { abortEarly: true });
    if (success) return output;
    return validate(schema, part, locate([...at, ...issues[0].path?.map(({ key }) => key as string) ?? []]));
  };
  const place = (written: string, at: JSONPath): string => {
    const route = written.replaceAll("\\", "/");
    const full = route.startsWith("/") ? join(root, route) : resolve(dirname(path), route);
    return isInside(realPath(root), realPath(full)) ? full : refuse(at, `"${written}" lies outside the project`);
  };

  const capsule = STORED.check(value, locate);
  const files: Files = new Map(
    Object.entries(capsule.files).map(([key, file]) => [key, place(file, ["files", key])]),
  );
  const known = (key: string, at: JSONPath): string => files.has(key) ? key : refuse(at, `"files" has no "${key}"`);

  const ids = new Set<string>();
  const clauses = capsule.promises.flatMap(({ id: given, checks }, index) => {
    const id = String(given);
    if (ids.has(id)) refuse(["promises", index, "id"], `duplicate id "${id}"`);
    ids.add(id);
    return checks.map((entry, number): Clause => {
      const at = ["promises", index, "checks", number];
      const keys = typeof entry === "object" ? Object.keys(entry ?? {}) : [];
      const [kind, second] = keys.length > 0 ? kindsOf(entry as object) : [];
      if (!kind) {
        return refuse(at, `unknown kind of check "${keys.join(", ")}": expected one of ${CHECK_KINDS.join(", ")}`);
      }
      if (second) refuse(at, `one check cannot be both "${kind}" and "${second}"`);
      const written = read(CHECK_SCHEMAS[kind], entry, at);
      const location = locate(at);
      const file = known(written.file ?? "runtime", [...at, "file"]);
      return { kind, written, check: buildCheck(kind, written, location), id, file, at, location };
    });
  });

  const red = (capsule.red ?? []).map((fixture, index): RedFixture => {
    const id = String(fixture.promise);
    if (!ids.has(id)) refuse(["red", index, "promise"], `there is no promise "${id}"`);
    const standIns = Object.entries(fixture.files).map(([key, file]) => {
      const at = ["red", index, "files", key];
      const full = file === null ? undefined : place(file, at);
      const mayBeGone = clauses.some((clause) => clause.id === id && clause.file === key && clause.kind === "exists");
      if (full && !exists(full) && !mayBeGone) refuse(at, `the red fixture "${file}" does not exist`);
      return [known(key, at), full] as const;
    });
    return { id, files: new Map(standIns), location: locate(["red", index]) };
  });

  const name = capsule.name ??
    (basename(path).replace(/\.?(?:capsule\.)?jsonc?$/, "") || basename(dirname(path)));
  const promises = capsule.promises.map(({ id, says }) => ({ id: String(id), says }));
  return { name, path, root, files, promises, clauses, red };
}

export function loadCapsule(path: string, root: string): Capsule {
  return parseCapsule(readText(path, LIMITS.recordBytes), path, root);
}
