import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "npm:fast-check@5.0.1";
import { InputError } from "../../lib/errors.ts";
import { appendRecords, readRecords } from "../../lib/system/records.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { jsonl, projectTest } from "../support/project.ts";

const rows = fc.array(fc.string({ unit: "binary" }).map((text) => ({ text })), { maxLength: 5 });
const encodings = fc.constantFrom(
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
);

projectTest("a file cut at any byte keeps its whole rows, and takes the next append", async (p) => {
  const path = p.path("records.jsonl");
  await fc.assert(
    fc.asyncProperty(rows, encodings, fc.nat(), async (written, encode, lost) => {
      const bytes = encode(jsonl(written));
      const kept = bytes.length - lost % (bytes.length - encode("").length + 1);
      p.write(path, bytes.subarray(0, kept));
      const whole = written.filter((_, at) => encode(jsonl(written.slice(0, at + 1)).trimEnd()).length <= kept);
      await appendRecords(path, [{ text: "next" }]);
      assert.deepEqual(readRecords(path).rows.map(({ value }) => value), [...whole, { text: "next" }]);
    }),
    fuzzing(100),
  );
});

projectTest("no bytes end in anything but rows or an InputError that names the file", async (p) => {
  const piece = fc.oneof(fc.json(), fc.constantFrom("\n", "\r", "{", '"', "\0", "\ufeff"));
  await fc.assert(
    fc.property(fc.oneof(fc.uint8Array(), fc.array(piece).map((pieces) => pieces.join(""))), (content) => {
      p.write("records.jsonl", content);
      try {
        for (const { value } of readRecords(p.path("records.jsonl")).rows) {
          assert.equal(typeof value, "object");
        }
      } catch (error) {
        assert.ok(error instanceof InputError && error.message.includes("records.jsonl"), error);
      }
    }),
    fuzzing(300),
  );
});
