import type { Loss } from "../../capsule/edit/file_edit.ts";
import type { ProjectVersion } from "../../capsule/edit/versions.ts";
import { mayInstruct } from "../../capsule/instruction_files.ts";
import { InputError } from "../../errors.ts";
import type { Trees } from "../../tree/trees.ts";
import type { ScratchPlan } from "../plan.ts";
import { EDITED_INSTRUCTIONS_RULES } from "../rules/edited_instructions.ts";
import { notExamined } from "../rules/not_overfitted.ts";
import type { GateRule } from "../rule.ts";
import type { Stage } from "../stage.ts";

interface SeenEdits {
  losses: Loss[];
  /** Why the files could not be compared. */
  problem?: string;
}

async function versionOf(trees: Trees, tree: string): Promise<ProjectVersion> {
  return {
    paths: new Set(await trees.paths(tree)),
    async load(paths) {
      const texts = await trees.read(tree, paths);
      return (path) => {
        if (texts.has(path)) return texts.get(path)!;
        throw new InputError(`Cannot read "${path}": it is not text`);
      };
    },
  };
}

const notCompared: GateRule<SeenEdits> = {
  ...notExamined,
  check: ({ problem }) =>
    problem
      ? [{ message: `The edits to skills and commands were not compared: ${problem}`, hint: "Fix that file" }]
      : [],
};

/** What a branch took away from the documents that a model follows, as `lc verify --base` reports it, less upkeep. */
export const editedInstructions: Stage<ScratchPlan, SeenEdits> = {
  always: true,
  async observe({ scratch: { runner: { trees }, base, head } }) {
    const changes = (await trees.diff(base, head)).filter(({ path }) => mayInstruct(path));
    if (changes.every(({ before }) => !before)) return undefined;
    const [{ readEdits }, { lossesIn }, { isUpkeep }, before, after] = await Promise.all([
      import("../../capsule/edit/read_edits.ts"),
      import("../../capsule/edit/losses.ts"),
      import("../../branch/command_edits.ts"),
      versionOf(trees, base),
      versionOf(trees, head),
    ]);
    try {
      const edits = await readEdits(before, after, changes.map(({ path }) => ({ from: path, to: path })));
      return { losses: lossesIn(edits).filter(({ commands }) => !commands?.every(isUpkeep)) };
    } catch (error) {
      if (error instanceof InputError) return { losses: [], problem: error.message };
      throw error;
    }
  },
  rules: [...EDITED_INSTRUCTIONS_RULES, notCompared],
};
