// Runs the scripts of action.yml as a workflow runner does, with no `lc` but the one that they install.
import { parse } from "npm:yaml@2.9.1";
import { REPOSITORY } from "../support/project.ts";

export const ACTION = parse(Deno.readTextFileSync(`${REPOSITORY}/action.yml`));
export const SCRIPTS = ACTION.runs.steps.filter(({ run }) => run);

/** The action's expressions are JavaScript, once each path is looked up. */
function evaluate(text, context) {
  const expression = /^\$\{\{(.*)\}\}$/.exec(text)?.[1];
  if (expression === undefined) return text;
  const lookUp = (path) => JSON.stringify(path.split(".").reduce((value, key) => value?.[key], context) ?? "");
  return new Function("cancelled", `return ${expression.replace(/\b(inputs|steps|github)\.[\w.-]+/g, lookUp)}`)(() =>
    false
  );
}

const outputsIn = (text) =>
  Object.fromEntries(Array.from(text.matchAll(/^([^=\n]+)=(.*)$/gm), (match) => match.slice(1)));

/** `github` is the context of that name, and `env` has the runner's other variables. */
export async function runAction(p, given, { github = {}, env = {} } = {}) {
  const temp = Deno.makeTempDirSync({ dir: p.scratch });
  const files = Object.fromEntries(
    ["PATH", "OUTPUT", "STEP_SUMMARY", "EVENT_PATH"].map((name) => [`GITHUB_${name}`, `${temp}/${name}`]),
  );
  for (const path of Object.values(files)) p.write(path, "");
  p.write(files.GITHUB_EVENT_PATH, JSON.stringify(github.event ?? {}));
  const defaults = Object.entries(ACTION.inputs).map((
    [name, input],
  ) => [name, evaluate(input.default ?? "", { github })]);
  const context = { github, inputs: { ...Object.fromEntries(defaults), ...given }, steps: {} };
  const ended = { code: 0, all: "" };
  for (const step of SCRIPTS) {
    const runsAfterFailure = step.if?.includes("!cancelled()");
    if ((ended.code !== 0 && !runsAfterFailure) || !evaluate(step.if ?? "${{ true }}", context)) continue;
    p.write(files.GITHUB_OUTPUT, "");
    const { code, all } = await p.run(["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.run], {
      cwd: evaluate(step["working-directory"] ?? ".", context),
      env: {
        ...files,
        ...env,
        ...Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, evaluate(value, context)])),
        PATH: p.read(files.GITHUB_PATH).replaceAll("\n", ":") + Deno.env.get("PATH"),
        RUNNER_TEMP: temp,
        GITHUB_ACTION_PATH: REPOSITORY,
      },
    });
    context.steps[step.id] = { outputs: outputsIn(p.read(files.GITHUB_OUTPUT)) };
    ended.all += all;
    if (!step["continue-on-error"]) ended.code ||= code;
  }
  const sarif = context.steps.gate?.outputs.sarif;
  const results = sarif && JSON.parse(p.read(sarif)).runs[0].results;
  const codes = results?.filter(({ level }) => level === "error").map(({ ruleId }) => ruleId);
  return { ...ended, codes, summary: p.read(files.GITHUB_STEP_SUMMARY) };
}
