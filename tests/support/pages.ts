// Runs the shell blocks of a Markdown page as its reader would type them.
import assert from "node:assert/strict";
import { split } from "npm:shlex@3.0.0";
import { REPOSITORY } from "./project.ts";

/** Each `sh` block's commands, and the `text` block right after it, if any. A here-document stays with its command. */
export function shellBlocks(page) {
  return [...page.matchAll(/^```sh\n(.*?)^```(?:\n\n```text\n(.*?)^```)?/gms)].map(([, block, output]) => ({
    commands: block.match(/^.*<<'EOF'\n[^]*?^EOF$|^.+$/gm),
    output,
  }));
}

/** A line that is one call of lc, with nothing for the shell to do but split it, runs in process. */
export function type(p, line, { cwd = ".", exits = 0 } = {}) {
  const isPlain = /^lc (?!schedule)[\w ./:,=-]*$/.test(line.replace(/'[^']*'|"[^"$`]*"/g, "x"));
  return isPlain ? p.lc(...split(line).slice(1), { cwd, exits }) : p.run(["sh", "-c", line], { cwd });
}

/** A terminal interleaves stdout and stderr, and a test gets them apart. Hashes and times differ from run to run. */
const comparable = (text) =>
  text.replace(/\b[0-9a-f]{8,}\b|\d{4}-\d\d-\d\d( \d\d:\d\d)?/g, "…").trimEnd().split("\n").sort();

/** Types a page of the manual into `p`, and gives the outputs that it shows. `LC_RECORD=1` writes those again. */
export async function followPage(p, path) {
  const isRecording = Boolean(Deno.env.get("LC_RECORD"));
  let page = Deno.readTextFileSync(`${REPOSITORY}/${path}`);
  let cwd = ".";
  for (const { commands, output } of shellBlocks(page)) {
    for (const [index, command] of commands.entries()) {
      if (command.startsWith("cd ")) {
        cwd += `/${command.slice("cd ".length)}`;
        continue;
      }
      const isShown = output !== undefined && index === commands.length - 1;
      const exits = isShown ? [0, 1] : [0];
      const { code, all } = await type(p, isShown && isRecording ? `${command} 2>&1` : command, { cwd, exits });
      assert.ok(exits.includes(code), `${command}\n${all}`);
      if (!isShown) continue;
      const printed = all.replaceAll(p.root, "~");
      if (!isRecording) assert.deepEqual(comparable(printed), comparable(output));
      else if (String(comparable(printed)) !== String(comparable(output))) page = page.replace(output, () => printed);
    }
  }
  if (isRecording) Deno.writeTextFileSync(`${REPOSITORY}/${path}`, page);
  return shellBlocks(page).flatMap(({ output }) => output ?? []);
}
