import { join } from "node:path";
import { realTime, sleep } from "../system/clock.ts";
import { makeFolder, realPath, remove } from "../system/files.ts";
import { shortHash } from "../system/hash.ts";
import { findProgram, runTool } from "../system/programs.ts";
import { mirror } from "./mirror.ts";
import type { Relocation } from "./relocation.ts";

/** File times are coarse, so a change has to be this far from a stamp to be told from it. */
const MARGIN_MS = 20;

/** `find` answers in a fifth of the time that a comparison of the two folders takes. */
async function isUntouched(folder: string, stamp: string): Promise<boolean> {
  if (Deno.build.os === "windows" || !findProgram("find")) return false;
  const { exit, stdout } = await runTool("find", ["-H", folder, "-cnewer", stamp, "-print", "-quit"]);
  return exit === 0 && stdout === "";
}

/** Mirrors a large folder, unless neither it nor its copy has changed since the last time. */
export async function copyDependency(
  from: string,
  to: string,
  stamps: string,
  relocation: Relocation,
): Promise<void> {
  const [began, ended] = ["began", "ended"].map((name) =>
    join(stamps, `${shortHash(realPath(from) + to)}-${name}`)
  ) as [string, string];
  if ((await Promise.all([isUntouched(from, began), isUntouched(to, ended)])).every(Boolean)) return;
  makeFolder(stamps);
  remove(ended);
  const start = new Date(realTime() - MARGIN_MS);
  Deno.writeTextFileSync(began, "");
  Deno.utimeSync(began, start, start);
  try {
    mirror(from, to, relocation);
  } catch {
    // A check may have left a read-only folder in the copy. Any other trouble shows again.
    remove(to);
    mirror(from, to, relocation);
  }
  Deno.writeTextFileSync(ended, "");
  await sleep(MARGIN_MS);
}
