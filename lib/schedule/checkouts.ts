import { resolve } from "node:path";
import { exists } from "../system/files.ts";
import { findUp } from "../system/places.ts";
import { isAbsolutePath, type Scan, type Sighting } from "./scan.ts";

/** Where the project lay at two scans. Each folder ends in a slash, and is empty for the project root itself. */
export interface Checkouts {
  from: string;
  to: string;
  /** False where they could well be two parts of one project. */
  isSure: boolean;
}

export interface Workspace {
  root: string;
  /** Whether a plain folder inside the root may be a checkout, as when reports on both lie beside them. */
  mayHoldCheckouts?: boolean;
}

/** A file, and something that was found or tested in it. */
interface Clue {
  path: string;
  line?: number;
  about: string;
}

/** A clue that both scans have, in folders that differ. */
interface Match {
  from: string;
  to: string;
  /** The part of the path that is the same. */
  file: string;
  onSameLine: boolean;
}

const MOST_CANDIDATES = 5;
const MOST_FOLDERS = 32;

/**
 * Says whether two scans name the same files under different folders, as reports with absolute paths from two
 * checkouts do. `known` is all that the earlier scan remembers, and `open` is what it really saw.
 */
export function findCheckouts(
  known: readonly Sighting[],
  open: readonly Sighting[],
  { sightings, covered = new Set() }: Scan,
  { root, mayHoldCheckouts }: Workspace,
): Checkouts | undefined {
  const [before, after] = [pathsOf(open), pathsOf(sightings)];
  if ([...after].some((path) => !isAbsolutePath(path) && before.has(path))) return undefined;
  const matches = matchClues(
    cluesOf(known, known.flatMap(({ subject }) => subject ?? [])),
    cluesOf(sightings, covered),
  );
  const candidates = [...Map.groupBy(matches, ({ from, to }) => `${from}\0${to}`).values()]
    .sort((a, b) => b.length - a.length || a[0]!.from.length - b[0]!.from.length);
  for (const evidence of candidates.slice(0, MOST_CANDIDATES)) {
    const { from, to, file, onSameLine } = evidence[0]!;
    if (overlap(from, to, before, after)) continue;
    const isCheckout = (folder: string): boolean => exists(resolve(root, folder, ".git"));
    if (isCheckout(from) && isCheckout(to)) return { from, to, isSure: true };
    const isPlain = (folder: string): boolean => folder !== "" && !isAbsolutePath(folder) && !isCheckout(folder);
    if (!mayHoldCheckouts && (isPlain(from) || isPlain(to))) continue;
    const together = inOneRepository(resolve(root, from), resolve(root, to));
    const isStrong = withoutSerial(from) === withoutSerial(to) || evidence.some((other) => other.file !== file);
    const isFair = evidence.length > 1 || (!together && (onSameLine || file.includes("/")));
    if (isStrong || isFair) return { from, to, isSure: isStrong && !together };
  }
  return undefined;
}

/** A finding as it would have been reported from the later checkout. */
export function rebase<T extends Sighting>(finding: T, { from, to }: Checkouts): T {
  const { path, message, key, subject } = finding;
  const moved = path && isUnder(from, path) ? to + path.slice(from.length) : path;
  const [old, current] = from ? [from, to] : [path, moved];
  if (!old) return finding;
  const [oldOnWindows, currentOnWindows] = [old.replaceAll("/", "\\"), current!.replaceAll("/", "\\")];
  const inText = (text: string): string =>
    text.includes(old) ? text.split(old).join(current) : text.split(oldOnWindows).join(currentOnWindows);
  return {
    ...finding,
    path: moved,
    message: inText(message),
    key: key && inText(key),
    subject: subject && inText(subject),
  };
}

function pathsOf(findings: readonly Sighting[]): Set<string> {
  return new Set(findings.flatMap(({ path }) => path ?? []));
}

/** A test that passes now is a clue too, since its name may start with its file. */
function cluesOf(findings: readonly Sighting[], subjects: Iterable<string>): Clue[] {
  const withoutPaths = (text: string): string => text.split(" ").filter((word) => !/[\\/]/.test(word)).join(" ");
  const found = findings.flatMap(({ path, line, base, category, rule, message }) =>
    path ? { path, line, about: [base, category, rule, withoutPaths(message)].join("\0") } : []
  );
  const tested = [...subjects].flatMap((subject) => {
    if (!/[\\/]/.test(subject)) return [];
    const path = subject.split(" › ", 1)[0]!.replaceAll("\\", "/");
    return path.includes("/") ? { path, about: withoutPaths(subject) } : [];
  });
  return [...found, ...tested];
}

/** Joins each later clue to the earlier one whose path ends in most of the same folders. */
function matchClues(earlier: readonly Clue[], later: readonly Clue[]): Match[] {
  const byEnding = new Map<string, Clue>();
  for (const clue of earlier.toReversed()) {
    for (const file of endingsOf(clue.path)) byEnding.set(`${clue.about}\0${file}`, clue);
  }
  return later.flatMap(({ path, line, about }) => {
    const file = endingsOf(path).find((file) => byEnding.has(`${about}\0${file}`));
    const old = byEnding.get(`${about}\0${file}`);
    if (!file || !old || old.path === path) return [];
    const [from, to] = [old.path.slice(0, -file.length), path.slice(0, -file.length)];
    return { from, to, file, onSameLine: old.line === line };
  });
}

/** `a/b.py` and `b.py`, longest first. */
function endingsOf(path: string): string[] {
  const names = path.split("/").filter(Boolean).slice(-MOST_FOLDERS);
  return names.map((_, at) => names.slice(at).join("/"));
}

function inOneRepository(...folders: [string, string]): boolean {
  const [one, other] = folders.map((folder) => exists(folder) ? findUp(folder, [".git"]) : undefined);
  return one !== undefined && one === other;
}

/** Whether either scan also looked in the other's folder, or beside the two. */
function overlap(from: string, to: string, before: Set<string>, after: Set<string>): boolean {
  const innerFirst = [from, to].sort((a, b) => b.length - a.length);
  const parent = commonFolder(from, to);
  const isBelowTop = !/^(?:[A-Za-z]:)?\/?$/.test(parent);
  const strays = (paths: Set<string>, own: string): boolean =>
    [...paths].some((path) => {
      const folder = innerFirst.find((folder) => isUnder(folder, path));
      return folder === undefined ? isBelowTop && path.startsWith(parent) : folder !== own;
    });
  return strays(before, from) || strays(after, to);
}

function isUnder(folder: string, path: string): boolean {
  return folder ? path.startsWith(folder) : !isAbsolutePath(path);
}

function commonFolder(one: string, other: string): string {
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  return one.slice(0, one.slice(0, same).lastIndexOf("/") + 1);
}

/** Build folders are told apart by a number or a hash. */
function withoutSerial(folder: string): string {
  return folder.replace(/[\da-f]{7,}|\d+/g, "0");
}
