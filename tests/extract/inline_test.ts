import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { liveText, masked, plainText } from "../../extract/markdown/inline.ts";
import { parseSpans, spansOf } from "../../extract/markdown/spans.ts";
import { readable } from "../../lib/capsule/wording.ts";
import { fuzzing } from "../support/fuzzing.ts";

Deno.test("plainText() gives the words that a reader sees", () => {
  const cases = {
    "caf&eacute; &#x41;&#66; &nosuch;": "café AB &nosuch;",
    'the [menu](https://example.invalid/Menu_(food) "Our (new) menu") now': "the menu now",
    "[**bold** `a]b`](<a b.md>)": "bold a]b",
    "``a ` *b*`` and \\*c\\*": "a ` *b* and *c*",
    "snake_case_name, 2 * 3, __strong__": "snake_case_name, 2 * 3, strong",
    "**Cut out of a longer emphasis.": "Cut out of a longer emphasis.",
    "**_private field** [*a b](c)": "private field a b",
    "<kbd>Ctrl</kbd><br><file> <https://example.invalid>": "Ctrl <file> https://example.invalid",
    "![a *cat*](cat.png) [P] one\\\ntwo": "a cat [P] one\ntwo",
    "\ufeff*a* b": "\ufeffa b",
  };
  for (const [markdown, words] of Object.entries(cases)) assert.equal(plainText(markdown), words);
});

Deno.test("readable() also reads reference links, and leaves out images and footnote marks", () => {
  assert.equal(
    readable("Read [the guide], [this][1] and [that][] ![badge](a_(b).svg) ==first==[^1]&rsquo;s"),
    "Read the guide, this and that first's",
  );
  assert.equal(readable("[!NOTE] [x] [ ] done"), "[!NOTE] [x] [ ] done");
});

Deno.test("masked() blots out code, addresses and tags", () => {
  assert.equal(masked("`a. B` [c](d_(e).F) <b> http://g.h/I."), "¤¤¤¤¤¤ [c]¤¤¤¤¤¤¤¤¤ ¤¤¤ ¤¤¤¤¤¤¤¤¤¤¤¤.");
});

Deno.test("liveText() tells a comment from code that shows one", () => {
  assert.equal(liveText("a `<!--` b <!-- ` --> c `-->` ~~d\ne~~ \\~~f"), "a `<!--` b  c `-->` \n \\~~f");
});

Deno.test("a long paragraph reads as its sentences do", () => {
  const sentence = "Keep [the **cap**](a_(b).md) on `x * y`. ";
  assert.equal(plainText(sentence.repeat(300)), plainText(sentence).repeat(300));
});

Deno.test("whatever the markup, masked() keeps the length, liveText() the lines and plainText() the letters", async () => {
  const marks = ["*", "**", "_", "`", "[", "](", ")", "]", "![", "<", "<!--", "-->", "~~", "\\", "&amp;", "\n", "\t"];
  const texts = fc.array(fc.constantFrom(...marks, "a", " ", "é", "😀"), { maxLength: 40, size: "max" });
  await fc.assert(
    fc.property(texts.map((parts) => parts.join("")), (text) => {
      assert.equal(masked(text).length, text.length);
      assert.equal(liveText(text).split("\n").length, text.split("\n").length);
      if (!/[<&(]/.test(text)) assert.equal(plainText(text).replace(/[^aé]/g, ""), text.replace(/[^aé]/g, ""));
    }),
    fuzzing(500),
  );
});

Deno.test("a text's skeleton has the spans that the text has", async () => {
  const marks = ["*", "**", "_", "__", "`", "``", "[", "]", "](a.md)", "(", ")", "!", "< ", "& ", ">"];
  const parts = fc.constantFrom(...marks, "ab", "7", " ", "  ", "\n", "\t", ".", "é", "。", "\u00a0");
  await fc.assert(
    fc.property(fc.array(parts, { maxLength: 30, size: "max" }).map((all) => all.join("")), (text) => {
      assert.deepEqual(spansOf(text), parseSpans(text));
    }),
    fuzzing(1000),
  );
});
