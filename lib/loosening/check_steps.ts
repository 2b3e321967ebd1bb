// The checks that CI and the project's own tasks run, and which of them no longer count.
import { basename } from "node:path";
import { isCheckingShellScript } from "../proof/check_names.ts";
import { surplus } from "../surplus.ts";
import { shorten } from "../words.ts";
import { type Checker, checkersIn, isSameJob, purposeOfName } from "./checkers.ts";
import type { Loosening } from "./loosening.ts";
import { type Leaf, leavesOf } from "./leaves.ts";

export type CheckStep = Checker & { path: string };

const PIPELINE =
  /(^|\/)(\.(github|gitea|forgejo)\/(workflows|actions)\/.*|\.(circleci|buildkite|woodpecker|gitlab)\/.*|\.?(gitlab-ci|travis|drone|azure-pipelines|bitbucket-pipelines|pre-commit-config|lefthook|[Tt]askfile))\.ya?ml$/;
const MANIFEST = /(^|\/)(package\.json|deno\.jsonc?|pyproject\.toml|tox\.ini|setup\.cfg|\.?pytest\.ini)$/;
const RECIPES = /(^|\/)((GNU)?[Mm]akefile|\.?[Jj]ustfile|\.husky\/[\w-]+|\.?ci\/[\w-]+(\.sh)?)$|\.mk$/;
const FLAGS_FOR: Record<string, string> = { addopts: "pytest", RUSTFLAGS: "cargo clippy" };
const RELEASING = /release|publish|deploy/i;
const COMMAND_KEY = /^(run|script|before_script|commands?|cmds?|entry|bash)$/;

/** Whether a file's steps are read from its data, and not from its lines. */
export function holdsStepsAsData(path: string): boolean {
  return PIPELINE.test(path) || MANIFEST.test(path);
}

export function holdsStepsAsLines(path: string): boolean {
  return RECIPES.test(path) || isCheckingShellScript(path);
}

function mutes(holder: Record<string, unknown>): boolean {
  return [holder["continue-on-error"], holder.allow_failure, holder.continueOnError].includes(true) ||
    holder.if === false || (typeof holder.if === "string" && /^(\$\{\{ *)?false\b/.test(holder.if)) ||
    holder.when === "manual" || holder.when === "never";
}

/** A command with each value that its job's matrix has for one of its `${{ matrix.NAME }}`. */
function filledFromMatrix({ value: command, holders }: Leaf): string[] {
  const places = new Map(
    Array.from(command.matchAll(/\$\{\{ *matrix\.([\w.-]+) *\}\}/g), ([all, name]) => [name, all]),
  );
  if (places.size === 0) return [];
  return leavesOf(holders.findLast(({ strategy }) => strategy)?.strategy).flatMap(({ keys, value }) => {
    const place = places.get(keys.join(".").replace(/^matrix\.(include\.)?/, ""));
    return place ? command.replaceAll(place, () => value) : [];
  });
}

/** The matrix counts only where it chooses the checker. One that drops a version of a language loosens nothing. */
function checkersInCommand(leaf: Leaf, isMuted: boolean): Checker[] {
  const written = checkersIn(leaf.value, isMuted);
  const chosen = filledFromMatrix(leaf).flatMap((command) => checkersIn(command, isMuted));
  return [...written, ...chosen.filter(({ tool }) => !written.some((checker) => checker.tool === tool))];
}

function checkersAt(leaf: Leaf, path: string): Checker[] {
  const { keys, value, holders } = leaf;
  const [key = "", isMuted] = [keys.at(-1), holders.some(mutes)];
  // These give flags and run nothing, so they cannot fail.
  if (Object.hasOwn(FLAGS_FOR, key)) return checkersIn(`${FLAGS_FOR[key]} ${value.replaceAll("\n", " ")}`, true);
  if (COMMAND_KEY.test(key) || /^(scripts|tasks)$/.test(keys.at(-2) ?? "")) return checkersInCommand(leaf, isMuted);
  const isHook = key === "id" && basename(path).includes("pre-commit");
  if (key !== "uses" && !isHook) return [];
  const name = value.replace(/@.*/, "");
  const tool = isHook ? name : name.split("/")[1]?.replace(/^action-|-(action|check)$/g, "") ?? "";
  const isOwn = /^\.\/|\/workflows\//.test(name);
  // What another workflow runs is out of sight. In a release it is taken for a check only if its name says so.
  if (isOwn && RELEASING.test(`${basename(path)} ${basename(name)}`) && !purposeOfName(basename(name))) return [];
  const purpose = isOwn ? "any" : /setup|install|upload|report|^check-/.test(name) ? undefined : purposeOfName(tool);
  return purpose ? [{ tool: isOwn ? name : tool, purpose, args: [], text: name, isMuted }] : [];
}

export function stepsInData(path: string, data: unknown): CheckStep[] {
  return leavesOf(data).flatMap((leaf) => checkersAt(leaf, path)).map((checker) => ({ ...checker, path }));
}

export function stepsInLines(path: string, text: string): CheckStep[] {
  return text.replace(/\\\r?\n/g, " ").split("\n").flatMap((line) => {
    const [, signs = "", command = ""] = /^\s*([@-]*)(.*)/.exec(line)!;
    // `check: lint test` runs those recipes.
    const needs = /^[\w-]+:(?!=)([\w -]*)(#.*)?\r?$/.exec(line)?.[1];
    const script = needs === undefined
      ? command.replace(/\$\((\w+)\)/g, (_, name) => name.toLowerCase())
      : `make ${needs}`;
    return checkersIn(script, signs.includes("-")).map((checker) => (
      { ...checker, path, ...needs !== undefined && { text: `make ${checker.tool.replace(/^task /, "")}` } }
    ));
  });
}

const keyOf = ({ path, tool, text }: CheckStep): string => `${path}\n${tool}\n${text}`;

/** The steps that could fail on base, and that nothing on head stands in for. */
export function lostSteps(before: readonly CheckStep[], after: readonly CheckStep[]): Loosening[] {
  const [was, is] = [before, after].map((steps) => steps.filter(({ isMuted }) => !isMuted)) as [
    CheckStep[],
    CheckStep[],
  ];
  const kept = new Set(is.map(keyOf));
  const lost = [...new Map(was.filter((step) => !kept.has(keyOf(step))).map((step) => [keyOf(step), step])).values()];
  const gained = surplus(is, was, keyOf);
  // A step that was only edited stands in for no other.
  const newcomers = gained.filter((step) => !lost.some(({ tool, path }) => tool === step.tool && path === step.path));
  const standsIn = (step: CheckStep, old: CheckStep): boolean =>
    isSameJob(step.purpose, old.purpose) || step.purpose === "any" || old.purpose === "any" ||
    (step.tool.startsWith("task ") && step.path === old.path) ||
    (old.tool === "cargo check" && step.tool === "cargo clippy") ||
    (old.purpose === "coverage" && step.args.some((arg) => /^--?cov/.test(arg)));
  return lost.flatMap((old) => {
    const muted = surplus(after, before, (step) => `${keyOf(step)}${step.isMuted}`)
      .some(({ isMuted, tool, path }) => isMuted && tool === old.tool && path === old.path);
    const isReplaced = gained.some(({ tool }) => tool === old.tool) || newcomers.some((step) => standsIn(step, old));
    const what = `\`${shorten(old.text, 60)}\` ${muted ? "can no longer fail" : "is no longer run"}`;
    return isReplaced && !muted ? [] : [{ path: old.path, what }];
  });
}
