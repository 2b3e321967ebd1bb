import assert from "node:assert/strict";
import { projectTest } from "../support/project.ts";

/** What is typed, and the one word that Tab makes of its end. */
const CASES = {
  "lc ga": "gate",
  "lc board rel": "release",
  "lc board release T1 --fo": "--force",
  "lc gate --strict --expect-scope-s": "--expect-scope-sha",
  "lc init gate --mode k": "known",
  "lc completions z": "zsh",
  "lc gate --ledger sp": "spec.md",
  "lc extract sp": "spec.md",
};

/** Types each line and Tab into an interactive shell on a pseudo-terminal, where `lc` only notes its last word. */
const typeInto = (shell, setUp) => `
  zmodload zsh/zpty
  zpty shell ${shell}
  zpty -w shell '${setUp}; lc() { echo "\${@: -1}" >> completed; }; echo RE""ADY'
  zpty -r shell seen '*READY*'
  for line in "$@"; do
    zpty -w shell "$line"$'\\t; echo DO""NE'
    zpty -r shell seen '*DONE*'
  done
  zpty -d shell
  cat completed`;

const FISH = 'source script; for line in $argv; complete -C "$line" | cut -f 1; end';
const COMPINIT = "autoload compinit; compinit -u -D";
const WAYS = [
  ["bash", "sourced", ["zsh", "-fc", typeInto("bash --norc -i", ". ./script"), "driver"]],
  ["zsh", "sourced", ["zsh", "-fc", typeInto("zsh -fi", `${COMPINIT}; . ./script`), "driver"]],
  ["zsh", "on fpath", [
    "zsh",
    "-fc",
    typeInto("zsh -fi", `cp script _lc; fpath+=$PWD; ${COMPINIT}`),
    "driver",
  ]],
  ["fish", "sourced", ["fish", "--no-config", "-c", FISH]],
];

for (const [shell, way, driver] of WAYS) {
  projectTest(`${shell}, ${way}: commands, flags, choices and files complete`, async (p) => {
    p.write("script", (await p.lc("completions", shell)).stdout);
    p.write("spec.md", "");
    const { stdout, stderr } = await p.run([...driver, ...Object.keys(CASES)], { env: { TERM: "xterm" } });
    assert.deepEqual(stdout.trim().split("\n"), Object.values(CASES), stderr);
  }, { needs: [shell, driver[0]] });
}

projectTest("another shell is refused with the choices", async (p) => {
  assert.match((await p.lc("completions", "csh", { exits: 2 })).stderr, /bash, zsh, fish/);
});
