// JUnit XML and TAP are written from made-up tests, and read back as result files.
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { parseJunit } from "../../lib/junit.ts";
import { endedWell } from "../../lib/runners/read_output.ts";
import { damaged, fuzzing } from "../support/fuzzing.ts";
import { counts, read } from "./recorded.ts";

const OUTCOMES = ["passed", "failed", "skipped"];
const PIECES = [
  ..."ab1 é<>&\"'#\\{-",
  "📦",
  "&amp;",
  "]]>",
  "<!--",
  "</testsuite>",
  "<testsuite>",
  "# SKIP",
  "not ok 2",
];
const words = fc.array(fc.constantFrom(...PIECES), { maxLength: 5 }).map((parts) => `a${parts.join("")}z`);
const tests = fc.array(fc.record({ name: words, outcome: fc.constantFrom(...OUTCOMES), said: words }), { minLength: 1 })
  .map((all) => all.map((test, at) => ({ ...test, name: `${test.name}${at}` })));

const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const cdata = (text) => `<![CDATA[${text.replaceAll("]]>", "]]]]><![CDATA[>")}]]>`;

function asJunit(all, [isWrapped, usesCdata]) {
  const cases = all.map(({ name, outcome, said }) => {
    const text = (usesCdata ? cdata : escaped)(said);
    const inner = {
      passed: `<system-out>${text}</system-out>`,
      failed: `<failure message="${escaped(said)}">${text}</failure>`,
      skipped: "<skipped/>",
    };
    return `  <testcase name="${escaped(name)}">\n    ${inner[outcome]}\n  </testcase>\n`;
  });
  const suite = `<testsuite name="all">\n${cases.join("")}</testsuite>`;
  return `<?xml version="1.0"?>\n${isWrapped ? `<testsuites>\n${suite}\n</testsuites>` : suite}`;
}

function asTap(all, [isPlanFirst, hasVersion]) {
  const points = all.map(({ name, outcome, said }, at) => {
    const point = `ok ${at + 1} - ${name.replace(/[#\\]/g, "\\$&")}`;
    const lines = {
      passed: `${point}\n# ${said}`,
      failed: `not ${point}\n  ---\n  message: ${said}\n  ...`,
      skipped: `${point} # SKIP ${said}`,
    };
    return lines[outcome];
  });
  const plan = `1..${all.length}`;
  return [...hasVersion ? ["TAP version 13"] : [], ...isPlanFirst ? [plan, ...points] : [...points, plan]].join("\n");
}

const style = fc.tuple(fc.boolean(), fc.boolean());
const fromFile = (text) => read("", { results: [{ path: "out/results", text }] });
const countsOf = (all) => OUTCOMES.map((wanted) => all.filter(({ outcome }) => outcome === wanted).length);

for (const [format, write] of [["JUnit XML", asJunit], ["TAP", asTap]]) {
  Deno.test(`${format} gives back each test's name and outcome, also as saved on Windows`, () =>
    fc.assert(
      fc.property(tests, style, (all, style) => {
        const text = write(all, style);
        const report = fromFile(text);
        assert.deepEqual(
          report.tests.map(({ name, status }) => [name, status]),
          all.map(({ name, outcome }) => [name, outcome]),
        );
        assert.deepEqual(counts(report), countsOf(all));
        assert.deepEqual(fromFile(`\ufeff${text.replaceAll("\n", "\r\n")}\r\n`), report);
      }),
      fuzzing(80),
    ));

  Deno.test(`${format} that is cut off before a failure is never read as a pass`, () =>
    fc.assert(
      fc.property(tests, style, fc.nat(), (all, style, place) => {
        const last = { name: "last", outcome: "failed", said: "wrong" };
        const text = write([...all.map((test) => ({ ...test, outcome: "passed" })), last], style);
        const report = fromFile(text.slice(0, place % text.length));
        assert.ok(report.runners.length === 0 || !endedWell(report, "", "/project"));
      }),
      fuzzing(150),
    ));

  Deno.test(`damaged ${format} gives a report whose counts are those of its tests`, () => {
    const fillers = fc.constantFrom(...PIECES, "", "\n", "\r", "\0", "1..0", "Bail out!", "<failure/>", "<__proto__/>");
    return fc.assert(
      fc.property(fc.tuple(tests, style).chain((parts) => damaged(write(...parts), fillers)), (text) => {
        const report = fromFile(text);
        assert.deepEqual(counts(report), countsOf(report.tests.map(({ status }) => ({ outcome: status }))));
      }),
      fuzzing(150),
    );
  });
}

Deno.test("a JUnit failure keeps its message and its text, whatever they quote", () =>
  fc.assert(
    fc.property(words, style, (said, style) => {
      const [{ failures }] = parseJunit(asJunit([{ name: "a", outcome: "failed", said }], style), "r.xml").cases;
      assert.deepEqual(failures.map(({ message, body }) => [message, body]), [[said, said]]);
    }),
    fuzzing(60),
  ));
