import { join } from "node:path";
import { askQuestionFour } from "../../lib/fitted/ask.ts";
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

/** An inquiry into `files`, which were `before`. A file that is the same in both is not part of the job. */
export function inquiry(files, { before = {}, ...fields } = {}) {
  const isCheck = (path) => /test/i.test(path);
  const changed = Object.entries(files).filter(([path, text]) => before[path] !== text)
    .map(([path, after]) => ({ path, before: before[path], after }));
  return {
    subjects: [subject()],
    sources: changed.filter(({ path }) => !isCheck(path)),
    checks: changed.filter(({ path }) => isCheck(path)),
    checkPaths: Object.keys(files).filter(isCheck),
    read: (paths) =>
      Promise.resolve(new Map(paths.filter((path) => path in files).map((path) => [path, files[path]]))),
    runWith: () => Promise.reject(new Error("No proof was meant to run")),
    faultsPerItem: 0,
    howToWaive: (path) => `lc decide --affects ${path}`,
    progress() {},
    ...fields,
  };
}

export function ask(files, fields) {
  return askQuestionFour(inquiry(files, fields));
}

function sections(text) {
  const [, ...pieces] = text.split(/^--- (.*)\n/m);
  return Object.fromEntries(pieces.flatMap((name, n) => n % 2 === 0 ? [[name, pieces[n + 1]]] : []));
}

/** The cases of one fixture, whose format fixtures/fitted/README.md gives. */
export function casesOf(language, verdict) {
  const text = Deno.readTextFileSync(join(FIXTURES, "fitted", language, `${verdict}.txt`));
  const [shared, ...cases] = text.split(/^=== /m);
  return cases.map((body) => {
    const [, title, code] = /^(.*?)(?: \[(.*)\])?\n/.exec(body);
    const { claim = "", ...all } = { ...sections(shared), ...sections(body) };
    const entries = Object.entries(all);
    const files = Object.fromEntries(entries.filter(([name]) => !name.endsWith(" before")));
    const old = entries.filter(([name]) => name.endsWith(" before"));
    return {
      title,
      code,
      claim,
      files,
      before: Object.fromEntries(old.map(([name, text]) => [name.slice(0, -7), text])),
    };
  });
}
