import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { LIMITS } from "../../lib/limits.ts";
import { appendRecords, readRecords } from "../../lib/system/records.ts";
import { projectTest, REPOSITORY } from "../support/project.ts";

const FILE = "records.jsonl";
const values = (p) => readRecords(p.path(FILE)).rows.map(({ value }) => value);
const refusal = (message) => ({ name: "InputError", message });

projectTest("twelve writers at once lose no row, and each sees all before it", async (p) => {
  const writer = `import { appendRecords } from "./lib/system/records.ts";
    for (let row = 0; row < 20; row++) await appendRecords(Deno.args[0], (rows) => [{ n: rows.length }]);`;
  const args = ["eval", "--no-check", writer, p.path(FILE)];
  const start = () => new Deno.Command(Deno.execPath(), { args, cwd: REPOSITORY, stderr: "inherit" }).output();
  assert.ok((await Promise.all(Array.from({ length: 12 }, start))).every(({ success }) => success));
  assert.deepEqual(values(p), Array.from({ length: 240 }, (_, n) => ({ n })));
});

projectTest("a torn line is skipped, and the next append moves it aside", async (p) => {
  p.write(FILE, '{"n":1}\n{"n":');
  assert.match(readRecords(p.path(FILE)).torn.location, /records.jsonl:2$/);
  await appendRecords(p.path(FILE), [{ n: 2 }]);
  assert.equal(p.read(FILE), '{"n":1}\n{"n":2}\n');
  assert.equal(p.read(`${FILE}.torn`), '{"n":\n');
});

projectTest("a whole last line with no line end is kept", async (p) => {
  p.write(FILE, '{"n":1}');
  await appendRecords(p.path(FILE), [{ n: 2 }]);
  assert.equal(p.read(FILE), '{"n":1}\n{"n":2}\n');
});

projectTest("a broken line that has its line end is an error, and nothing is appended", async (p) => {
  p.write(FILE, '{"n":1}\r\n\r\n{"n":\r\n');
  await assert.rejects(appendRecords(p.path(FILE), [{ n: 2 }]), refusal(/records.jsonl:3: not valid JSON/));
  assert.equal(p.read(FILE), '{"n":1}\r\n\r\n{"n":\r\n');
});

projectTest("an append keeps the file's encoding, and refuses one that it cannot read", async (p) => {
  const little = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  for (const encode of [(text) => Buffer.from(`\ufeff${text}`), little, (text) => little(text).swap16()]) {
    p.write(FILE, encode('{"é":1}\r\n'));
    await appendRecords(p.path(FILE), [{ "😀": 2 }]);
    assert.deepEqual(Buffer.from(Deno.readFileSync(p.path(FILE))), encode('{"é":1}\r\n{"😀":2}\n'));
  }
  p.write(FILE, Buffer.from('{"é":1}\n', "latin1"));
  await assert.rejects(appendRecords(p.path(FILE), [{}]), refusal(/records.jsonl.*not UTF-8/));
});

projectTest("each limit holds just below and refuses just past", async (p) => {
  const sized = (bytes) => ({ t: "é".repeat(100) + "x".repeat(bytes - 208) });
  await appendRecords(p.path(FILE), [sized(LIMITS.recordBytes)]);
  await assert.rejects(
    appendRecords(p.path(FILE), [sized(LIMITS.recordBytes + 1)]),
    refusal(/limit of 1 MB/),
  );
  assert.equal(values(p).length, 1);
  p.append(FILE, `${JSON.stringify(sized(LIMITS.recordBytes + 1))}\n`);
  assert.throws(() => values(p), refusal(/records.jsonl:2: .*limit of 1 MB/));

  const nested = (levels) => `{"a":${"[".repeat(levels - 1)}${"]".repeat(levels - 1)}}\n`;
  p.write(FILE, nested(LIMITS.nesting));
  assert.equal(values(p).length, 1);
  p.write(FILE, nested(LIMITS.nesting + 1));
  assert.throws(() => values(p), refusal(/records.jsonl:1: nested more than 100/));

  Deno.truncateSync(p.path(FILE), LIMITS.recordFileBytes + 1);
  assert.throws(() => values(p), refusal(/limit of 256 MB/));
});
