/**
 * `lc` for Deno programs. Each function does what the command of the same name does, and returns what that
 * prints with `--json`. Bad input throws an {@linkcode InputError}, and a refused step a {@linkcode Refusal}.
 *
 * @example Work a job from a Markdown list to a passed gate
 * ```ts
 * import assert from "node:assert/strict";
 * import { amend, decide, gate, green, init, red, Refusal, status } from "./mod.ts";
 *
 * const cwd = await Deno.makeTempDir();
 * await Deno.writeTextFile(`${cwd}/TODO.md`, "- [ ] T1 Add a licence\n");
 * await init({ cwd, name: "tidy", from: ["TODO.md"], mode: "done", suite: "test -f TODO.md" });
 *
 * await red({ cwd, id: "T1", command: "grep -q MIT LICENSE" });
 * await assert.rejects(green({ cwd, id: "T1" }), Refusal);
 * assert.equal((await gate({ cwd })).passed, false);
 *
 * await decide({ cwd, question: "Which licence?", resolution: "MIT, like our others", affects: ["T1"] });
 * await Deno.writeTextFile(`${cwd}/LICENSE`, "MIT\n");
 * await green({ cwd, id: "T1" });
 * assert.equal((await gate({ cwd })).verdict, "DELIVERED");
 *
 * await amend({ cwd, amendment: { kind: "add", id: "T2", claim: "Name the licence" }, reason: "asked for" });
 * assert.deepEqual(status({ cwd }).remaining.map(({ id }) => id), ["T2"]);
 * await Deno.remove(cwd, { recursive: true });
 * ```
 *
 * @example Finish a step that has no test, and tick its box
 * ```ts
 * import assert from "node:assert/strict";
 * import { attest, init, sync } from "./mod.ts";
 *
 * const cwd = await Deno.makeTempDir();
 * await Deno.writeTextFile(`${cwd}/TODO.md`, "- [ ] T1 Proofread the licence\n");
 * await init({ cwd, name: "read", from: ["TODO.md"], manual: ["T1"], suite: "test -f TODO.md" });
 * await attest({ cwd, id: "T1", note: "No typos" });
 * assert.deepEqual((await sync({ cwd })).ticked, [{ id: "T1", src: "TODO.md:1" }]);
 * await Deno.remove(cwd, { recursive: true });
 * ```
 *
 * @example Audit what a specification asks for
 * ```ts
 * import assert from "node:assert/strict";
 * import { block, extract, gate, init, InputError, verdict } from "./mod.ts";
 *
 * const cwd = await Deno.makeTempDir();
 * await Deno.writeTextFile(`${cwd}/spec.md`, "A release MUST have a changelog. It MUST be signed.\n");
 * const { requirements: [changelog, signed] } = await extract([`${cwd}/spec.md`]);
 * assert.equal(signed.claim, "It MUST be signed.");
 *
 * await init({ cwd, name: "audit", from: ["spec.md"], mode: "known", allowBlocked: 1 });
 * await verdict({ cwd, id: changelog.id, evidence: ["spec.md:1"], command: "test -f CHANGELOG.md" });
 * await assert.rejects(block({ cwd, id: "no-such-item", reason: "none" }), InputError);
 * await block({ cwd, id: signed.id, reason: "The signing key is not here" });
 * assert.equal((await gate({ cwd })).verdict, "DO-NOT-SHIP");
 * await Deno.remove(cwd, { recursive: true });
 * ```
 *
 * @example Check a branch, with no job
 * ```ts
 * import assert from "node:assert/strict";
 * import { gateBranch, InputError } from "./mod.ts";
 *
 * const cwd = await Deno.makeTempDir();
 * await assert.rejects(gateBranch({ cwd, base: "main", suite: "npm test" }), InputError, "It is no repository");
 * await Deno.remove(cwd, { recursive: true });
 * ```
 *
 * @example Check that a command document keeps its promise
 * ```ts
 * import assert from "node:assert/strict";
 * import { verify } from "./mod.ts";
 *
 * const root = await Deno.makeTempDir();
 * const promise = { id: "P1", says: "It stays local", checks: [{ states: "It never uploads a file." }] };
 * const capsule = { name: "tidy", files: { runtime: "tidy.md" }, promises: [promise] };
 * await Deno.writeTextFile(`${root}/capsule.jsonc`, JSON.stringify(capsule));
 * await Deno.writeTextFile(`${root}/tidy.md`, "It rarely uploads a file.\n");
 * assert.deepEqual((await verify([root], { root })).findings.map(({ id }) => id), ["P1"]);
 * await Deno.remove(root, { recursive: true });
 * ```
 *
 * @module
 */

export type { Requirement } from "./extract/requirement.ts";
export { verifyCapsules as verify } from "./lib/capsule/verify.ts";
export { InputError, Refusal } from "./lib/errors.ts";
export type { Finding } from "./lib/finding.ts";
export { gate, gateBranch } from "./lib/gate/gate.ts";
export type { GateResult } from "./lib/result.ts";
export { amend } from "./lib/steps/amend.ts";
export { attest } from "./lib/steps/attest.ts";
export { block } from "./lib/steps/block.ts";
export { decide } from "./lib/steps/decide.ts";
export { green } from "./lib/steps/green.ts";
export { init } from "./lib/steps/init.ts";
export { red } from "./lib/steps/red.ts";
export { status } from "./lib/job/status.ts";
export { sync } from "./lib/steps/sync.ts";
export { verdict } from "./lib/steps/verdict.ts";
export { extractFiles as extract } from "./lib/requirements/extract_files.ts";
