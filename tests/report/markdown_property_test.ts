import assert from "node:assert/strict";
import { decodeHTML } from "npm:entities@9.0.0";
import * as fc from "npm:fast-check@5.0.1";
import { micromark } from "npm:micromark@4.0.3";
import { gfmStrikethrough, gfmStrikethroughHtml } from "npm:micromark-extension-gfm-strikethrough@2.1.0";
import { gfmTable, gfmTableHtml } from "npm:micromark-extension-gfm-table@2.1.2";
import { escapeMarkdown, markdownCode } from "../../lib/report/escape.ts";
import { renderMarkdown } from "../../lib/report/markdown.ts";
import { collapseSpace, printable } from "../../lib/words.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { HOSTILE, saturated } from "./results.ts";

const toHtml = (markdown) =>
  micromark(markdown, {
    allowDangerousHtml: true,
    extensions: [gfmTable(), gfmStrikethrough()],
    htmlExtensions: [gfmTableHtml(), gfmStrikethroughHtml()],
  });

const unit = fc.constantFrom(..."\\`*_[]()<>|~$&#+-=!:;. \t\r\naé1\x1b", "&amp;", "<b>", "```", "1.", "    ");
const text = fc.string({ unit, minLength: 1, maxLength: 12 }).filter((value) => value.trim() !== "");

Deno.test("escaped text shows as written in a paragraph, heading, list and table", async () => {
  const places = [
    [(value) => value, /^<p>([^<]*)<\/p>$/],
    [(value) => `# ${value}`, /^<h1>([^<]*)<\/h1>$/],
    [(value) => `- ${value}`, /^<ul>\n<li>([^<]*)<\/li>\n<\/ul>$/],
    [(value) => `| a |\n| - |\n| ${value} |`, /<tr>\n<td>([^<]*)<\/td>\n<\/tr>/],
  ];
  await fc.assert(
    fc.property(text, fc.constantFrom(...places), (value, [place, shape]) => {
      const [, shown = ""] = shape.exec(toHtml(place(escapeMarkdown(value)))) ?? [];
      assert.equal(decodeHTML(shown), printable(collapseSpace(value)));
    }),
    fuzzing(3000),
  );
});

Deno.test("a code span holds all of its text", async () => {
  await fc.assert(
    fc.property(text, (value) => {
      const [, shown = ""] = /^<p>a <code>([^<]*)<\/code><\/p>$/.exec(toHtml(`a ${markdownCode(value)}`)) ??
        [];
      assert.equal(decodeHTML(shown), printable(value).replaceAll("\n", " ↵ ").trim());
    }),
    fuzzing(1000),
  );
});

Deno.test("no text of a user's changes the structure of the report", async () => {
  // Backticks in a hint do make a code span.
  const tags = (value) => toHtml(renderMarkdown(saturated(value), [])).match(/<(?!\/?code)[^>]*>/g).join("");
  const plain = tags("plain");
  await fc.assert(fc.property(text, (value) => assert.equal(tags(value), plain)), {
    ...fuzzing(60),
    examples: [[HOSTILE]],
  });
});
