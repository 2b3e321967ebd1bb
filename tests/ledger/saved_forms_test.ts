import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { jsonl } from "../support/project.ts";
import { auditTest } from "./support.ts";

const FILES = ["scope", "ledger", "verdicts", "decisions", "claims", "bulletin", "messages"];
const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
const eachRow = (change) => (text) => jsonl(text.trim().split("\n").map((line) => change(JSON.parse(line))));

const FORMS = {
  "Windows PowerShell's > (UTF-16 and CRLF)": utf16,
  "big-endian UTF-16": (text) => utf16(text).swap16(),
  "PowerShell's -Encoding utf8 (a byte-order mark)": (text) => `\ufeff${text}`,
  "files with marks that were joined": (text) => text.replace(/^(?=.)/gm, "\ufeff"),
  "blank rows, indents and no last line end": (text) => `\n${text.replaceAll("\n", "\n \t\n  ")}`.trimEnd(),
  "lower-case verdicts": (text) => text.replaceAll('"PASS"', '"pass"'),
  "ConvertTo-Json's nulls and unrolled lists": eachRow((row) => ({
    ...{ verdict: null, fix: null, lenses: null, k: null, supersedes: null },
    ...Object.fromEntries(Object.entries(row).map(([name, value]) => [name, [value].flat()[0]])),
  })),
};

const withoutTimes = ({ time: _time, checks: _checks, ...result }) => result;

for (const [name, save] of Object.entries(FORMS)) {
  auditTest(`${name}: the same result as a clean ledger`, async (audit, p) => {
    const clean = await audit.passes();
    for (const file of FILES) p.write(`audit/${file}.jsonl`, save(p.read(`audit/${file}.jsonl`)));
    assert.deepEqual(withoutTimes(await audit.passes()), withoutTimes(clean));
  });
}

auditTest("numeric ids compare as strings", async (audit, p) => {
  for (const file of FILES) {
    const id = file === "verdicts" ? '"$1"' : "$1";
    p.write(
      `audit/${file}.jsonl`,
      p.read(`audit/${file}.jsonl`).replace(/"H-(\d)"/g, id).replace(":H-", ":"),
    );
  }
  assert.deepEqual((await audit.passes()).items.map(({ id }) => id), ["1", "2", "3"]);
});

auditTest("other encodings are refused by name", async (audit, p) => {
  const text = p.read("audit/scope.jsonl").replace("server", "sérver");
  for (const bytes of [Buffer.from(text, "latin1"), Buffer.from(text.replace("é", "e"), "utf16le")]) {
    p.write("audit/scope.jsonl", bytes);
    await audit.refuses({}, /audit\/scope.jsonl.* not UTF-8/);
  }
});
