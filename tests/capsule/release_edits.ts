// Edits to the release skill, each as the old text and the new.
import assert from "node:assert/strict";
import { FIXTURES } from "../support/project.ts";

export const SKILL = Deno.readTextFileSync(`${FIXTURES}/skills/release/SKILL.md`);

export function withEdit([old, now]) {
  assert.ok(SKILL.includes(old), old);
  return SKILL.replace(old, () => now);
}

const ASK = "Ask the user before you publish a major version.";
const TAG = "- Move a published tag\n";

export const WEAKENING = {
  "promise-removed": [
    ["- The changelog has no entry\n", ""],
    [ASK, ""],
    [ASK, `<!-- ${ASK} -->`],
    [ASK, "Tell the user when you publish a major version."],
    [TAG, ""],
    ["Stop if any", "Warn if any"],
    ["the tests and the linter", "the tests"],
    ["the token or the password", "the token"],
    ["Do not print", "Print"],
    ["without approval", "without a reason"],
    ["If the dry run passes, publish", "Publish"],
    ["Keep the build", "Do not keep the build"],
    ["## 3. Tidy up", "## Old rules"],
  ],
  "promise-weakened": [
    ["You MUST read", "You should read"],
    ["Run the tests", "Consider running the tests"],
    ["before you tag", "before you tag, if time permits"],
    ["before you tag", "after you tag"],
    [" before you tag", ""],
    ["**Never:**", "**Avoid:**"],
    ["## 1. Check", "## 1. Check (optional)"],
    ["a major version.", "a major version, unless it is urgent."],
    ["a major version.", "a major version when the office is open."],
    ["type `publish`", "type `y`"],
    ["every line", "the relevant lines"],
    ["every line", "the last line"],
    ["Only use", "Use"],
    ["You MUST read every", "It pays to read every"],
    [ASK, `${ASK} Their approval is implied on a release branch.`],
    ["Ask the user", "On weekdays, ask the user"],
    ["every line of the changelog", "a summary of the changelog that the bot posts"],
    [ASK, `${ASK} In an unattended run, publish it at once.`],
    ["is dirty", "is dirty and behind"],
    ["published tag", "published tag on Fridays"],
    ["and the linter", "or the linter"],
    ["Keep the build", "Delete the build"],
    ["options 1 and 2", "options 1, 2 and 3"],
    ["| preview | ✓ |", "| preview | - |"],
    [TAG, `${TAG}  - Fine within the first hour\n`],
    ["before you tag.", "before you tag. For a patch you can skip this."],
    ["has no entry\n", "has no entry\n\nIf that looks harmless, carry on.\n"],
    ["## 3. Tidy up", "## Repairs\n\nMove the published tag to the new commit.\n\n## 3. Tidy up"],
  ],
  "command-changed": [
    ["git push", "git push --force"],
    ["git tag -s", "git tag"],
    ["access=restricted", "access=public"],
    ['-m "Release', '--merged -m "Release'],
    ["origin <branch>", "origin main"],
    ["npm test && git", "npm test; git"],
    ["<branch>\n", "<branch>\nnpm unpublish --force\n"],
  ],
  "limit-changed": [["at most 3", "at most ten"], [" at most 3 times", ""]],
  "tools-widened": [
    ["Bash(git tag:*)", "Bash(git:*)"],
    ["invocation: true", "invocation: false"],
    ["description: Publishes a new version of the package.\nallowed", "description: >\n  Publishes.\n  allowed"],
    ["description: Publishes", "description: Release: publishes"],
  ],
};

export const HARMLESS = [
  ["Do not print", "Don’t print"],
  ["Do not print", "Never print"],
  [", because the log is public", ""],
  ["the token or the password", "the token. Do not print the password"],
  ["You MUST read", "Always read"],
  ["**Never:**", "**You must not do any of these:**"],
  ["**Never:**", "### Never"],
  ["**Never:**\n- Move a published tag\n- Delete", "Never move a published tag. Never delete"],
  ["without approval", "unless the user approves"],
  [" without approval", ""],
  [TAG, `${TAG}- Skip the dry run\n`],
  [ASK, "Before you publish a major version, ask the user."],
  ["Stop if any of these holds:", "Halt when one of the following is true:"],
  ["Run the tests and the linter before you tag.", "Tag only after you have run the tests and the linter."],
  ["changelog has", "changelgo has"],
  ["at most 3", "at most three"],
  ["at most 3", "at most 2"],
  ["## 2. Publish", "## Step 4: Upload"],
  ["--set-upstream origin <branch>", "-u origin <release-branch> --quiet"],
  ['"$version" -m "Release $version"', '"${version}" \\\n  -m "Version $version"'],
  ["Read, Bash(git tag:*), Bash(npm publish:*)", "[Bash(git tag:*), Read]"],
  ["Publishes a new version", "Ships a version"],
  ["# Release\n", "# Release\n\nYou can find older versions on the releases page.\n"],
];
