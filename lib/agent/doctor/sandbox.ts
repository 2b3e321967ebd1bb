// What this shell may not do. Run by an agent, that is what its host's sandbox forbids.
import { join } from "node:path";
import { canOpen, canWriteIn, exists } from "../../system/files.ts";
import { findUp, homeFolder, LOOPS, stateFolder, writableStateFolder } from "../../system/places.ts";
import type { Observation } from "./diagnosis.ts";

export function observeState(): Observation {
  const [usual, used] = [stateFolder(), writableStateFolder()];
  if (!canWriteIn(used)) {
    return {
      level: "problem",
      message: `neither ${usual} nor a temporary folder can be written`,
      hint: "Allow one of them in the host's sandbox, or set XDG_STATE_HOME to a folder that can be",
    };
  }
  return used === usual
    ? { level: "ok", message: `${usual} can be written` }
    : { level: "note", message: `${usual} cannot be written, so ${used} is used` };
}

export function observeSandbox(root: string): Observation[] {
  const head = join(findUp(root, [".git"]) ?? root, ".git/HEAD");
  const forbidden: [boolean, Observation][] = [
    [!canWriteIn(join(root, LOOPS)), {
      level: "problem",
      message: `${LOOPS} cannot be written, so no step can be recorded`,
      hint: "Let the agent write in the project; for Codex, that is --sandbox workspace-write",
    }],
    [exists(head) && !canOpen(head, "write"), {
      level: "note",
      message: ".git cannot be written; lc only reads it, but nothing can be committed from here",
    }],
    [!canWriteIn(homeFolder()), {
      level: "note",
      message: "the home folder cannot be written, so a check fails if it needs a cache there, as go test does",
      hint: "Point that cache at the temporary folder, as with GOCACHE",
    }],
    [Deno.env.get("CODEX_SANDBOX_NETWORK_DISABLED") === "1", {
      level: "note",
      message: "the network is off, so a check or --setup cannot install anything",
    }],
  ];
  return forbidden.flatMap(([isSo, observation]) => isSo ? [observation] : []);
}
