// This folder reads a plan's tasks: the part that a job takes, their order, and where their boxes are now.
// This file reads what a plan says about order. Loose words, such as "depends on all user stories", are not read.
import { type Block, enclosing, type ListItem, type Section } from "../../extract/markdown/document.ts";
import { cellsOf } from "../../extract/markdown/table.ts";
import type { Link } from "./order.ts";
import { LIST, References, type Task } from "./references.ts";

/** Each of `later` needs all of `earlier`. */
interface Dependency {
  earlier: Task[];
  later: Task[];
  stated: boolean;
}

const LABEL = "depends(?: on)?|dependenc(?:y|ies)|deps|blocked[ -]by|prerequisites?|prereqs?|requires|needs|after";
const STATES = String.raw`(?:${LABEL}) ?:|depends? (?:only )?(?:up)?on|dependent on|blocked by`;
const SUGGESTS = "requires?|needs?|after|once|follows";
const PRECEDES = "blocks?:?|before";
const NOT_DENIED = String.raw`(?<!(?:\bnot?|n't|\bnever|\blonger) |[-/])`;

const IN_TASK = new RegExp(
  String.raw`${NOT_DENIED}\b(?:(?<states>${STATES})|${SUGGESTS}|(?<precedes>${PRECEDES})) ?` +
    String.raw`(?:(?:the )?completion of |completing )?(?<list>${LIST})(?<rest> [a-z]+)?`,
  "gi",
);
const ENDS_IN_SUBJECT = /\b(?:[A-Z]+-?\d+[a-z]?|[Tt]ask [\d.]+) $/;
const VERB = new RegExp(String.raw`${NOT_DENIED}\b(${STATES}|${SUGGESTS}|${PRECEDES})(?!\w)|(→|-{1,2}>)`, "i");
const OPENS_WITH_LABEL = new RegExp(String.raw`^(?:${STATES})`, "i");
const IS_LIST = new RegExp(String.raw`^ ?${LIST}[ .]*$`, "i");
const NAMES_A_GROUP = /phase|stage|section|group|\bUS\d/i;
const ABOUT_ORDER = /depend|order|sequenc|critical path/i;
/** What follows these words is not part of the order. */
const ASIDE = /\b(?:parallel|independent\w*|concurrent\w*|but|not|no|except|while|or)\b/i;

/** A longer clause is data or a drawing, and no statement. */
const LONGEST_CLAUSE = 1000;

const plain = (text: string): string => text.replace(/[*`]|(?<!\w)_+|_+(?![^\W_])/g, "").replace(/[^\S\n]+/g, " ");

/** "(depends on T012, T013)", "_Depends: 1.2_", "after task 3". */
function inTask(task: Task, references: References): Dependency[] {
  const text = plain(`${task.claim}\n${task.body ?? ""}`);
  return [...text.matchAll(IN_TASK)].flatMap(({ groups, index }) => {
    const { states, precedes, list = "", rest = "" } = groups!;
    const before = text.slice(Math.max(0, index - 20), index);
    if (ENDS_IN_SUBJECT.test(before)) return [];
    // "Depends on 2 services" names no task.
    const isCount = /^ (?!and|being|for|to|complet)[a-z]/.test(rest) && /^\d+$/.test(list);
    const named = references.in(list.replace(/\([^()]*\)/g, ""), states !== undefined && !isCount);
    // A range or a phase may take in the task itself.
    const others = named.length > 1 ? named.filter((other) => other !== task) : named;
    // In "all else depends on T1" the subject may be something other than the task.
    const hasSubject = /\w $/.test(before) && !states?.endsWith(":");
    const stated = states !== undefined && !hasSubject && !NAMES_A_GROUP.test(list);
    return [precedes ? { earlier: [task], later: others, stated: false } : { earlier: others, later: [task], stated }];
  });
}

/** "T008 blocks T009, T015", "Tests (T004-T007) before models (T008)", "T1 → T2 → T3". */
function inClause(clause: string, references: References, aboutOrder: boolean): Dependency[] {
  const pieces = clause.split(VERB);
  const found: Dependency[] = [];
  for (let at = 0; at + 3 < pieces.length; at += 3) {
    const [left = "", verb, arrow, right = ""] = pieces.slice(at, at + 4);
    if (arrow && !aboutOrder || ASIDE.test(left)) continue;
    const sides = [left.replace(/^.*(?::|, (?=[a-z]{3})(?!and))(?=.*\d)/, ""), right.split(ASIDE)[0]!];
    const [subject = [], object = []] = sides.map((side) => references.in(side, aboutOrder && IS_LIST.test(side)));
    // In "Phase 1 (T001 ‖ T002) → T003" the phase is a title, and no step.
    if (new Set([...subject, ...object]).size < new Set(subject).size + new Set(object).size) continue;
    const precedes = !verb || /^b(?:locks?:?|efore)$/i.test(verb);
    const stated = pieces.length === 4 && /^(?:block|depend)/i.test(verb ?? "") &&
      sides.every((side) => IS_LIST.test(side) && !NAMES_A_GROUP.test(side));
    found.push(precedes ? { earlier: subject, later: object, stated } : { earlier: object, later: subject, stated });
    // In "A depends on B and needs C", B is not the subject of the second verb.
    if (!precedes) break;
  }
  return found;
}

/** Kiro's graph: `{"waves": [{"tasks": ["1.1"]}, {"tasks": ["1.2", "2.1"]}]}`. */
function inWaves({ text }: Block, references: References): Dependency[] {
  const waves = Array.from(text.matchAll(/"tasks"\s*:\s*\[([^[\]]*)\]/g), ([, ids]) => references.in(ids!, true));
  return waves.slice(1).map((later, at) => ({ earlier: waves[at]!, later, stated: false }));
}

/** A table with a column such as "Depends on". */
function inRow({ text, header = [] }: Block, references: References): Dependency[] {
  const column = header.findIndex((title) => new RegExp(`^(?:${LABEL})$`, "i").test(plain(title).trim()));
  const cells = cellsOf(text).map(plain);
  const subject = cells.slice(0, Math.max(column, 0)).map((cell) => cell.replace(/^\[.?\] ?/, ""))
    .map((cell) => references.in(new RegExp(`^${LIST}`, "i").exec(cell)?.[0] ?? "", true)).find(({ length }) =>
      length > 0
    );
  if (!subject) return [];
  const named = new RegExp(`^${LIST}`, "i").exec(cells[column] ?? "")?.[0] ?? "";
  const earlier = references.in(named.replace(/\([^()]*\)/g, ""), true);
  return [{ earlier, later: subject, stated: subject.length === 1 && earlier.length === 1 }];
}

/** A task that has sub-tasks is finished after them. They are nested in it, or numbered after it as 2.1 is after 2. */
function subTasks(tasks: readonly Task[], blocks: readonly Block[], references: References): Map<Task, Task[]> {
  const onLine = new Map(tasks.map((task) => [task.line, task]));
  const items = new Map(blocks.map(({ line, item }) => [line, item]));
  const parentOf = ({ id, line = 0 }: Task): Task | undefined =>
    onLine.get(items.get(line)?.parent?.first?.line ?? -1) ??
      (/\.\d+[a-z]?$/.test(id) ? references.withId(id.replace(/\.[^.]+$/, "")) : undefined);
  return new Map([...Map.groupBy(tasks, parentOf)].flatMap(([parent, children]) => parent ? [[parent, children]] : []));
}

/** Spec Kit's "Phase 2: Foundational (Blocking Prerequisites)" comes after all before it, and before all after it. */
function aroundBlockingPhase(tasks: readonly Task[]): Dependency[] {
  const blocks = ({ section = "" }: Task): boolean => /\bphase \d[^>]*\([^()]*\bblocking\b/i.test(section);
  const start = tasks.findIndex(blocks);
  if (start < 0) return [];
  const after = tasks.findIndex((task, at) => at > start && !blocks(task));
  const phase = tasks.slice(start, after < 0 ? undefined : after);
  return [
    { earlier: tasks.slice(0, start), later: phase, stated: false },
    { earlier: phase, later: tasks.slice(start + phase.length), stated: false },
  ];
}

/** What the text between the tasks says. */
function inProse(tasks: readonly Task[], blocks: readonly Block[], references: References): Dependency[] {
  const lines = new Set(tasks.map(({ line }) => line));
  const isInTask = (item?: ListItem): boolean =>
    item !== undefined && (lines.has(item.first?.line) || isInTask(item.parent));
  const under = new Map<Section | undefined, Task[]>();
  const sections = new Map(blocks.map(({ line, section }) => [line, section]));
  for (const task of tasks) {
    for (const section of enclosing(sections.get(task.line ?? 0))) {
      if (!under.get(section)?.push(task)) under.set(section, [task]);
    }
  }
  return blocks.flatMap((block) => {
    const { type, text, section, item } = block;
    if (type === "row") return inRow(block, references);
    if (type === "code" && text.includes('"waves"')) return inWaves(block, references);
    const aboutOrder = enclosing(section).some(({ title, depth }) => depth > 1 && ABOUT_ORDER.test(title));
    if (type !== "paragraph" && !(type === "code" && aboutOrder) || isInTask(item)) return [];
    // A remark in brackets gives reasons, which mention other tasks.
    const statements = plain(text).replace(/\(([^()]*)\)/g, (_, inner) => IS_LIST.test(inner) ? inner : "");
    return statements.split(/\n|; |\. | [-–—] /).filter(({ length }) => length <= LONGEST_CLAUSE).flatMap((clause) =>
      // "**Depends on:** Task 1" speaks for the tasks under its heading.
      OPENS_WITH_LABEL.test(clause) && under.has(section)
        ? inTask({ id: "", claim: clause }, references).map(({ earlier }) => (
          { earlier, later: under.get(section)!, stated: false }
        ))
        : inClause(clause, references, aboutOrder)
    );
  });
}

/** How the tasks of a document hang together, by their ids. */
export interface TaskOrder {
  links: Link[];
  /** The tasks that have sub-tasks. */
  parents: string[];
}

/** Reads the tasks of one document. Without its `blocks`, only each task's own words are read. */
export function taskOrderOf(tasks: readonly Task[], blocks: readonly Block[] = []): TaskOrder {
  const references = new References(tasks);
  const families = subTasks(tasks, blocks, references);
  const idsOf = (some: Iterable<Task>): string[] => Array.from(some, ({ id }) => id);
  const links = [
    ...tasks.flatMap((task) => inTask(task, references)),
    ...inProse(tasks, blocks, references),
    ...Array.from(families, ([parent, earlier]) => ({ earlier, later: [parent], stated: false })),
    ...aroundBlockingPhase(tasks),
  ].filter(({ earlier, later }) => earlier.length > 0 && later.length > 0);
  return {
    links: links.map(({ earlier, later, stated }) => ({ earlier: idsOf(earlier), later: idsOf(later), stated })),
    parents: idsOf(families.keys()),
  };
}
