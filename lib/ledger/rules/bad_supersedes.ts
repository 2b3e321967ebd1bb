import type { LedgerRule } from "../rule.ts";

export const badSupersedes: LedgerRule = {
  code: "bad-supersedes",
  severity: "error",
  summary: "A bulletin supersedes only an earlier one",
  why: "Otherwise workers go on relying on the fact that it was meant to withdraw",
  *check({ board }) {
    const earlier = new Set<string | undefined>();
    for (const { id, supersedes, location } of board?.bulletins ?? []) {
      for (const old of supersedes.filter((old) => old === id || !earlier.has(old))) {
        const message = `Bulletin ${id} supersedes ${
          old === id ? "itself" : `${old}, which is not an earlier bulletin`
        }`;
        yield { message, hint: "Name the earlier bulletin that it replaces", location };
      }
      earlier.add(id);
    }
  },
};
