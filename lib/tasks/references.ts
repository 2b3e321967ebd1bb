// How a plan's text refers to its tasks: `T012`, `T004-T007`, `task 2.1`, `Phase 2`.
import { requireFewPairs } from "./order.ts";

/** A task, as far as its order goes. */
export interface Task {
  id: string;
  claim: string;
  body?: string;
  /** The headings above it, joined by ` > `. */
  section?: string;
  /** The line of its document that it starts on. */
  line?: number;
}

const NUMBER = String.raw`\d{1,5}[a-z]?(?:\.\d{1,4}[a-z]?){0,4}`;
const CODE = String.raw`[a-z]{1,12}(?:-[a-z]{1,12}){0,2}-?${NUMBER}`;
const NOUN = "task|step|item|phase|stage|section|group";
const ONE = String.raw`(?:(?:${NOUN})s? )?#?(?:${CODE}|${NUMBER})(?![\w%]|\.\d)`;
const THROUGH = String.raw` ?(?:[-–—~]|\.\.\.?|through|thru|to) ?`;
const REMARK = String.raw`(?: \([^()]{0,80}\))?`;
/** The source of a pattern for references that follow each other, such as `T1, T3-T5 (models) and T9`. */
export const LIST = String.raw`${ONE}(?:${REMARK}(?:${THROUGH}|,? (?:and|&) | ?[,+/、] ?)${ONE}){0,200}`;

const PIECE = new RegExp(
  String.raw`(?<![\w.])(?:(?<noun>${NOUN})s? )?#?(?<first>${CODE}|${NUMBER})` +
    String.raw`(?:${THROUGH}(?:(?:${NOUN}) )?(?<last>${CODE}|${NUMBER}))?(?![\w%]|\.\d)`,
  "gi",
);
const NUMBERED_HEADING = new RegExp(String.raw`^\W*(?:(${NOUN}) )?(${NUMBER})\b`, "i");

/** `T-007` and `t7` are one id. The file that tells twins apart is no part of it. */
const keyOf = (id: string): string => id.toLowerCase().replace(/^.*:|-|(?<![\d.])0+(?=\d)/g, "");

/** Looks up the references of one document. */
export class References {
  readonly #tasks: readonly Task[];
  readonly #places = new Map<string, number>();
  /** By `phase 2`, by `2` for the heading "2. Tests", or by `us2` for Spec Kit's tag of a story. */
  readonly #groups = new Map<string, Task[]>();
  /** How many tasks were referred to so far. A short range can name thousands. */
  #found = 0;

  constructor(tasks: readonly Task[]) {
    this.#tasks = tasks;
    for (const [at, task] of tasks.entries()) {
      this.#places.set(keyOf(task.id), at);
      for (const title of task.section?.split(" > ") ?? []) {
        const [, noun = "", number] = NUMBERED_HEADING.exec(title) ?? [];
        if (number !== undefined) this.#group(`${noun} ${number}`.trim(), task);
      }
      const [, story] = /^(?:\[P\] )?\[(US\d+)\]/.exec(task.claim) ?? [];
      if (story) this.#group(story, task);
    }
  }

  #group(name: string, task: Task): void {
    if (!this.#groups.get(name.toLowerCase())?.push(task)) this.#groups.set(name.toLowerCase(), [task]);
  }

  withId(id: string): Task | undefined {
    return this.#tasks[this.#places.get(keyOf(id)) ?? -1];
  }

  #named(noun: string, name: string): Task[] {
    const task = /^(task|step|item|)$/.test(noun) ? this.withId(name) : undefined;
    return task ? [task] : this.#groups.get(`${noun} ${name}`) ?? this.#groups.get(name) ?? [];
  }

  /** The tasks that a text refers to. A number with no noun before it counts only with `bareNumbers`. */
  in(text: string, bareNumbers: boolean): Task[] {
    let [noun, end] = ["", 0];
    const tasks = [...text.toLowerCase().matchAll(PIECE)].flatMap(({ 0: piece, index, groups }) => {
      const { first = "", last } = groups!;
      // In "tasks 1, 2 and 3" the noun holds for the whole list.
      noun = groups!.noun ?? (/^(?:[ ,&+/]|and)*$/.test(text.slice(end, index)) ? noun : "");
      end = index + piece.length;
      const letters = /^\D*/.exec(first)![0];
      if (!letters && !noun && !bareNumbers) return [];
      const from = this.#named(letters ? "" : noun, first);
      const to = last === undefined ? [] : this.#named(letters ? "" : noun, /^\d/.test(last) ? letters + last : last);
      const [start, stop] = [from[0], to.at(-1)].map((task) => task && this.#places.get(keyOf(task.id)));
      return start !== undefined && stop !== undefined ? this.#tasks.slice(start, stop + 1) : [...from, ...to];
    });
    this.#found += tasks.length;
    requireFewPairs(this.#found);
    return tasks;
  }
}
