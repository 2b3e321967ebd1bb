import { join } from "node:path";
import { readBytes, remove, writeAtomic } from "../../lib/system/files.ts";
import { sha256 } from "../../lib/system/hash.ts";
import { PROJECT, runBuildTool } from "./build.ts";
import { notices } from "./notices.ts";

export const TARGETS = [
  "x86_64-unknown-linux-gnu",
  "aarch64-unknown-linux-gnu",
  "x86_64-apple-darwin",
  "aarch64-apple-darwin",
  "x86_64-pc-windows-msvc",
];

/** Packs what `build` writes for a target. The name has no version, so one address can always give the newest. */
async function pack(folder: string, target: string, build: Build): Promise<string> {
  const windows = target.includes("windows");
  const [program, name] = windows ? ["lc.exe", `lc-${target}.zip`] : ["lc", `lc-${target}.tar.gz`];
  const stage = Deno.makeTempDirSync({ prefix: "lc-release-" });
  try {
    await build(target, join(stage, program));
    Deno.copyFileSync(join(PROJECT, "LICENSE"), join(stage, "LICENSE"));
    writeAtomic(join(stage, "NOTICES"), await notices());
    const archiver = windows ? ["zip", "-q"] : ["tar", "-czf"];
    await runBuildTool([...archiver, join(folder, name), program, "LICENSE", "NOTICES"], { cwd: stage });
  } finally {
    remove(stage);
  }
  return name;
}

type Build = (target: string, output: string) => Promise<void> | void;

/** Fills `folder` with an archive for each target, the install script and `SHA256SUMS`; or leaves no folder. */
export async function writeRelease(folder: string, targets: readonly string[], build: Build): Promise<void> {
  remove(folder);
  try {
    const names = ["install.sh"];
    writeAtomic(join(folder, "install.sh"), readBytes(join(PROJECT, "cli/release/install.sh")));
    for (const target of targets) names.push(await pack(folder, target, build));
    const sums = names.map((name) => `${sha256(readBytes(join(folder, name)))}  ${name}\n`);
    writeAtomic(join(folder, "SHA256SUMS"), sums.join(""));
  } catch (error) {
    remove(folder);
    throw error;
  }
}
