import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { parse, postprocess, preprocess } from "npm:micromark@4.0.3";
import { gfmTable } from "npm:micromark-extension-gfm-table@2.1.2";
import { parseMarkdown } from "../../extract/markdown/parse_markdown.ts";
import { fuzzing } from "../support/fuzzing.ts";

const TYPES = {
  paragraph: "paragraph",
  atxHeading: "heading",
  setextHeading: "heading",
  tableRow: "row",
  codeFlowValue: "code",
};

/** What one parse of the whole text says of each line that has words: its kind of block and list depth. */
function wholeParse(text) {
  const events = postprocess(
    parse({ extensions: [gfmTable()] }).document().write(preprocess()(text, undefined, true)),
  );
  const lines = new Map();
  let depth = 0;
  for (const [side, { type, start, end }] of events) {
    if (/^list(Ordered|Unordered)$/.test(type)) depth += side === "enter" ? 1 : -1;
    // After indented code micromark, unlike CommonMark, lets no list start empty or with another number than 1.
    fc.pre(type !== "codeIndented" || !/^[\s>]*[-+*\d]/.test(text.split("\n").slice(end.line).join("\n")));
    if (side !== "enter" || !TYPES[type]) continue;
    for (let line = start.line; line <= end.line; line++) {
      lines.set(
        line,
        `${TYPES[type]} at depth ${depth}${type === "codeFlowValue" ? "" : ` from ${start.line}`}`,
      );
    }
  }
  return lines;
}

function lineByLine(text) {
  const depthOf = (item) => item ? 1 + depthOf(item.parent) : 0;
  const lines = new Map();
  for (const { type, item, line: first, end } of parseMarkdown(text)) {
    for (let line = first; line <= end; line++) {
      lines.set(line, `${type} at depth ${depthOf(item)}${type === "code" ? "" : ` from ${first}`}`);
    }
  }
  return lines;
}

function assertAgreement(lines) {
  const text = `word\n\n${lines.join("\n")}\n`;
  const worded = (kinds) => text.split("\n").map((line, at) => line.includes("word") ? kinds.get(at + 1) : "");
  assert.deepEqual(worded(lineByLine(text)), worded(wholeParse(text)));
}

const PREFIXES = [
  "",
  "",
  " ",
  "  ",
  "  ",
  "   ",
  "    ",
  "\t",
  "- ",
  "- ",
  "* ",
  "+   ",
  "1. ",
  "1) ",
  "23. ",
  "> ",
  ">",
];
const CONTENTS = [
  "",
  "",
  "word",
  "word word.",
  "**word**",
  "# word",
  "###word",
  "```",
  "```js",
  "````",
  "~~~",
  "``` `word`",
  "---",
  "===",
  "***",
  "-",
  "1.5 word",
  "_word_",
];
const line = fc.tuple(fc.array(fc.constantFrom(...PREFIXES), { maxLength: 3 }), fc.constantFrom(...CONTENTS))
  .map(([prefixes, content]) => prefixes.join("") + content);

Deno.test("parsing line by line agrees with one whole parse", async () => {
  await fc.assert(fc.property(fc.array(line, { maxLength: 12 }), assertAgreement), fuzzing(1500));
});

Deno.test("tables are found where micromark's extension finds them", async () => {
  const table = fc.constantFrom(["| word | b |", "|---|:-:|", "| word | d |"], [
    "word | b",
    "--- | ---",
    "word | `d`",
    "word",
  ]);
  const block = fc.oneof(
    table,
    fc.constantFrom([""], ["word"], ["# word"], ["- word", ""], ["```", "| word |", "|-|", "```"]),
  );
  const quoted = fc.tuple(block, fc.constantFrom("", "", "> ")).map(([lines, mark]) =>
    mark ? ["", ...lines.map((each) => mark + each), ""] : lines
  );
  const separated = (blocks) => blocks.flatMap((lines) => lines[1]?.includes("---") ? [...lines, ""] : lines);
  await fc.assert(
    fc.property(fc.array(quoted, { maxLength: 6 }), (blocks) => assertAgreement(separated(blocks))),
    fuzzing(300),
  );
});
