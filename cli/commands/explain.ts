import { InputError } from "../../lib/errors.ts";
import { RULE_GROUPS } from "../../lib/rule_groups.ts";
import { listSome } from "../../lib/words.ts";
import { type Define, describe } from "../command.ts";
import { jsonFlag } from "../shared_flags.ts";

const RULES = RULE_GROUPS.flatMap(({ rules }) => rules).map(({ code, summary, why }) => ({
  code,
  summary,
  why,
}));

export const define: Define = (command, io) => {
  describe(command, {
    examples: ["lc explain never-red", "lc explain"],
    summary: "Explain the rule behind a finding",
  })
    .argument("[code]", "the code in a finding's brackets; without one, all rules are listed")
    .addOption(jsonFlag())
    .action((wanted, { json }) => {
      if (wanted === undefined) {
        return json
          ? io.json({ rules: RULES })
          : io.out(RULES.map(({ code, summary }) => `${code.padEnd(26)}${summary}`).join("\n"));
      }
      const rule = RULES.find(({ code }) => code === wanted.toLowerCase());
      if (rule) return json ? io.json(rule) : io.out(`${rule.code}: ${rule.summary}.\n${rule.why}.`);
      const words = wanted.toLowerCase().split(/[-_ ]/).filter((word) => word.length > 2);
      const near = RULES.map(({ code }) => code).filter((code) => words.some((word) => code.includes(word)));
      throw new InputError(
        `There is no rule "${wanted}"`,
        near.length > 0 ? `Did you mean ${listSome(near)}?` : "`lc explain` lists them all",
      );
    });
};
