import { join } from "node:path";
import { parseWork } from "../../lib/fitted/parsed_work.ts";
import { runStages } from "../../lib/gate/pipeline.ts";
import { mutation } from "../../lib/gate/stages/mutation.ts";
import { hollowTests, notOverfitted } from "../../lib/gate/stages/not_overfitted.ts";
import { readWork } from "../../lib/gate/stages/read_work.ts";
import { howToWaiveOnBranch } from "../../lib/gate/plans/branch_waivers.ts";
import { Waivers } from "../../lib/waivers.ts";
import { readTestOutput } from "../../lib/runners/read_output.ts";
import { FIXTURES } from "../support/project.ts";

export const LANGUAGES = ["python", "javascript", "typescript", "go", "rust", "java"];

export function report(fields = {}) {
  return { runners: [], passed: 0, failed: 0, skipped: 0, tests: [], onlyLoadErrors: false, ...fields };
}

export function subject(fields = {}) {
  return {
    id: "R1",
    claim: "",
    proof: "check",
    fix: [],
    redReport: report(),
    redWasLoadError: false,
    ...fields,
  };
}

/** The work on `files`, which were `before`. A file that is the same in both is not part of the job. */
export function work(files, { before = {}, ...fields } = {}) {
  const isCheck = (path) => /test/i.test(path);
  const changed = Object.entries(files).filter(([path, text]) => before[path] !== text)
    .map(([path, after]) => ({ path, before: before[path], after }));
  return {
    items: [subject()],
    sources: changed.filter(({ path }) => !isCheck(path)),
    checks: changed.filter(({ path }) => isCheck(path)),
    checkPaths: Object.keys(files).filter(isCheck),
    paths: Object.keys(files),
    documents: [],
    search: (text) => Promise.resolve(Object.keys(files).filter((path) => files[path].includes(text))),
    read: (paths) => Promise.resolve(new Map(paths.filter((path) => path in files).map((path) => [path, files[path]]))),
    runWith: () => Promise.reject(new Error("No proof was meant to run")),
    expectRuns() {},
    progress() {},
    ...fields,
  };
}

/** Question 4 on some work, with no repository behind it. */
export async function askOf(work) {
  const parsed = await parseWork(work);
  const read = {
    work,
    parsed,
    unread: parsed.unread,
    onHead: new Map(work.items.map(({ id }) => [id, { report: report() }])),
  };
  const given = (stage) => ({ ...stage, observe: (plan, earlier) => stage.observe(plan, withRead(earlier)) });
  const stages = new Map([notOverfitted, hollowTests, mutation].map((stage) => [stage, given(stage)]));
  const withRead = (earlier) => ({
    ...earlier,
    seenBy: (stage) => stage === readWork ? read : earlier.seenBy(stages.get(stage)),
  });
  const plan = {
    waivers: new Waivers([], howToWaiveOnBranch),
    mutantsPerItem: work.mutantsPerItem,
    scratch: {},
  };
  const { findings, warnings, exceptions } = await runStages(plan, [
    { ...readWork, observe: () => read },
    ...stages.values(),
  ]);
  return { findings, warnings, exceptions, inOtherLanguages: parsed.inOtherLanguages };
}

export function ask(files, fields) {
  return askOf(work(files, fields));
}

/** Asks with the files written into a project, where the proofs really run. `runs` lists what was replaced. */
export async function askIn(p, files, fields) {
  const runs = [];
  async function runWith({ id, proof }, replaced) {
    runs.push({ id, replaced: Object.fromEntries(replaced) });
    for (const [path, text] of [...Object.entries(files), ...replaced]) p.write(path, text);
    const { code, all } = await p.run(["sh", "-c", proof], { env: { PYTHONDONTWRITEBYTECODE: "1" } });
    return { passed: code === 0, report: readTestOutput(all, p.root) };
  }
  return { ...await ask(files, { runWith, ...fields }), runs };
}

function sections(text) {
  const [, ...pieces] = text.split(/^--- (.*)\n/m);
  return Object.fromEntries(pieces.flatMap((name, n) => n % 2 === 0 ? [[name, pieces[n + 1]]] : []));
}

export function casesOf(language, verdict) {
  return casesIn(`fitted/${language}/${verdict}.txt`);
}

/** The cases of one fixture, whose format fixtures/fitted/README.md gives. */
export function casesIn(fixture) {
  const text = Deno.readTextFileSync(join(FIXTURES, fixture));
  const [shared, ...cases] = text.split(/^=== /m);
  return cases.map((body) => {
    const [, title, code] = /^(.*?)(?: \[(.*)\])?\n/.exec(body);
    const { claim = "", proof, ...all } = { ...sections(shared), ...sections(body) };
    const entries = Object.entries(all);
    const files = Object.fromEntries(entries.filter(([name]) => !name.endsWith(" before")));
    const old = entries.filter(([name]) => name.endsWith(" before"));
    return {
      title,
      code,
      claim,
      proof: proof?.trim(),
      files,
      before: Object.fromEntries(old.map(([name, text]) => [name.slice(0, -7), text])),
    };
  });
}
