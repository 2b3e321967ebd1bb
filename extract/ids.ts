import { LETTERS } from "./letters.ts";
import { oneLine, plainText } from "./markdown/inline.ts";
import { pathOf, type Requirement } from "./requirement.ts";

/** A claim less what does not change its meaning: wrapping, emphasis, case, quotes and the final stop. */
export function wordingOf(claim: string): string {
  const plain = plainText(claim);
  const even = /[^ -~]/.test(plain) ? plain.normalize("NFC").replace(/[‘’]/g, "'").replace(/[“”]/g, '"') : plain;
  return oneLine(even).toLowerCase().replace(/ ?[.;]$/, "");
}

/** `r-` and six characters of an FNV-1a hash. */
export function idFromText(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `r-${((hash >>> 0) % 36 ** 6).toString(36).padStart(6, "0")}`;
}

/** The groups of rows that share an id. */
function clashes(rows: Requirement[]): Requirement[][] {
  const firsts = new Map<string, Requirement>();
  const groups = new Map<string, Requirement[]>();
  for (const row of rows) {
    const first = firsts.get(row.id);
    if (!first) firsts.set(row.id, row);
    else if (groups.has(row.id)) groups.get(row.id)!.push(row);
    else groups.set(row.id, [first, row]);
  }
  return [...groups.values()];
}

/** For each path, what is left when the folders and names that all of them share are taken away. */
function qualifiers(paths: string[]): Map<string, string> {
  const parts = paths.map((path) => path.split("/"));
  const shared = (at: number): boolean => parts.every((each) => each.length > 1 && each.at(at) === parts[0]!.at(at));
  while (shared(0)) for (const each of parts) each.shift();
  while (shared(-1)) for (const each of parts) each.pop();
  return new Map(
    paths.map((path, at) => [path, parts[at]!.join("/").replace(/\.md$/i, "").replace(/\s+/g, "-")]),
  );
}

const HEADING_NUMBER = new RegExp(`(?:^| > )\\W*(?:[${LETTERS}]+ )?(\\d+(?:\\.\\d+)*[a-z]?)\\b(?!.* > )`);
const isStep = ({ own_id }: Requirement): boolean => /^\d+[a-z]?$/.test(own_id ?? "");

/** Where a file's steps count from 1 again under each numbered heading, step 3 of "Task 2" is `2.3`. */
function numberSteps(rows: Requirement[]): void {
  for (const steps of Map.groupBy(rows.filter(isStep), pathOf).values()) {
    if (clashes(steps).length === 0) continue;
    for (const step of steps) {
      const [, task] = HEADING_NUMBER.exec(step.section) ?? [];
      if (task) step.id = `${task}.${step.id}`;
    }
  }
}

/** Gives every row an id that no other has, and returns a warning for each id that its author repeated. */
export function assignIds(rows: Requirement[]): string[] {
  for (const row of rows) row.id = row.own_id ?? idFromText(wordingOf(row.claim));
  numberSteps(rows);
  // A guess gives way first, so that a surer twin keeps its id.
  for (const givesWay of [({ confidence }: Requirement) => confidence === "low", () => true]) {
    for (const row of clashes(rows).flat()) {
      if (row.own_id || !givesWay(row)) continue;
      row.id = idFromText([row.section, row.context ?? "", row.claim].map(wordingOf).join("\n"));
    }
  }
  for (const group of clashes(rows)) {
    const paths = [...new Set(group.map(pathOf))];
    if (paths.length === 1) continue;
    const names = qualifiers(paths);
    for (const row of group) row.id = `${names.get(pathOf(row))}:${row.id}`;
  }
  const warnings: string[] = [];
  for (const [first, ...repeats] of clashes(rows)) {
    for (const [at, row] of repeats.entries()) {
      row.id += `#${at + 2}`;
      if (row.own_id && !(isStep(row) && row.section !== first!.section)) {
        warnings.push(
          `${row.src}: the id ${row.own_id} is already used at ${first!.src}, so this one is ${row.id}`,
        );
      }
    }
  }
  return warnings;
}
