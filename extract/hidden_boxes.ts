// Task boxes that an author can see in the file, and that gave no row.
import { type Block, enclosing } from "./markdown/document.ts";
import { topicOf } from "./topic.ts";

/** A line that opens with a box and has words after it. One that is struck out was dropped on purpose. */
const BOX_LINE =
  /^[\s>\u200b]*(?:<!--\s*)?(?:[-*+–]|\d{1,9}[.)])[\s\u200b]*\[[\sxX]\](?![(:[])\s*(?!~~|<(?:del|s|strike)>|<!--)\S/;
const EXAMPLE = /\b(?:examples?|e\.g\.|samples?|templates?|formats?|structure|like this)(?!\w)|示例|例/i;
/** A fence that opens inside another shows that the outer one has lost its end. */
const INNER_FENCE = /^\s*(?:```|~~~)\w/m;

function isExample(block: Block, before: Block | undefined, isLastOpen: boolean): boolean {
  if (block.unclosed) return false;
  if (block.type === "code" && INNER_FENCE.test(block.text) && (block.fence ?? "").length === 3) return false;
  const isNamed = block.type === "code" && Boolean(block.language) && !isLastOpen;
  const around = block.type === "code" ? before?.text.slice(-200) ?? "" : block.text;
  return isNamed || EXAMPLE.test(around) || enclosing(block.section).some(({ title }) => topicOf(title) === "example");
}

function causeOf(block: Block | undefined, line: string): string {
  if (block?.type === "code") {
    return block.fence
      ? `in the code block that opens at line ${block.line - 1}`
      : "indented so far that Markdown takes it for code";
  }
  if (block?.type === "frontmatter") return "in the front matter";
  if (block?.text.includes("<!--")) return "in a comment";
  if (enclosing(block?.section).some(({ title }) => topicOf(title) === "non-goals")) return "among the non-goals";
  if (/^[^[]*[^\S \t]|^[^[]*\u200b/.test(line)) return "behind a no-break or invisible space";
  return "not at the start of a list entry: check its indent, and the space after its marker";
}

/** A warning for each block with boxes that were not read, unless it plainly shows an example. */
export function hiddenBoxes(lines: string[], blocks: Block[], read: Set<number>): { line: number; message: string }[] {
  const isLastOpen = blocks.at(-1)?.unclosed === true && blocks.at(-1)!.type === "code";
  const groups = new Map<unknown, { line: number; cause: string; boxes: number }>();
  const examples = new Map<Block, boolean>();
  let at = 0;
  for (const [index, text] of lines.entries()) {
    const line = index + 1;
    if (read.has(line) || !text.includes("]") || !BOX_LINE.test(text.slice(0, 500))) continue;
    while (at < blocks.length - 1 && blocks[at]!.end < line) at++;
    const block = blocks[at];
    if (block && (block.type === "code" || block.type === "comment")) {
      if (!examples.has(block)) examples.set(block, isExample(block, blocks[at - 1], isLastOpen));
      if (examples.get(block) || block.unclosed) continue;
    }
    const cause = causeOf(block, text);
    const key = `${block?.section?.line} ${cause}`;
    groups.set(key, { line, cause, ...groups.get(key), boxes: (groups.get(key)?.boxes ?? 0) + 1 });
  }
  return [...groups.values()].map(({ line, cause, boxes }) => ({
    line,
    message: boxes === 1
      ? `this task box was not read: it is ${cause}`
      : `${boxes} task boxes were not read: the first is ${cause}`,
  }));
}
