// Runs the shell blocks of a Markdown page as its reader would type them.
import { split } from "npm:shlex@3.0.0";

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
