import type { Skill } from "../lib/agent/install/skill_folder.ts";
import capsules from "./plugin/skills/lc/references/capsules.md" with { type: "text" };
import context from "./plugin/skills/lc/references/context.md" with { type: "text" };
import contract from "./plugin/skills/lc/references/contract.md" with { type: "text" };
import examples from "./plugin/skills/lc/references/examples.md" with { type: "text" };
import learning from "./plugin/skills/lc/references/learning.md" with { type: "text" };
import oracles from "./plugin/skills/lc/references/oracles.md" with { type: "text" };
import recurring from "./plugin/skills/lc/references/recurring.md" with { type: "text" };
import teams from "./plugin/skills/lc/references/teams.md" with { type: "text" };
import skill from "./plugin/skills/lc/SKILL.md" with { type: "text" };

/** The plugin's skill, embedded in the binary for `lc install`. */
export const SKILL: Skill = {
  "SKILL.md": skill,
  "references/capsules.md": capsules,
  "references/context.md": context,
  "references/contract.md": contract,
  "references/examples.md": examples,
  "references/learning.md": learning,
  "references/oracles.md": oracles,
  "references/recurring.md": recurring,
  "references/teams.md": teams,
};
