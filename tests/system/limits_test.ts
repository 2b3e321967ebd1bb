import assert from "node:assert/strict";
import { LIMITS } from "../../lib/limits.ts";
import { jsonl, projectTest } from "../support/project.ts";

const LEDGER = ["gate", "--mode", "known", "--scope", "/dev/null"];
const row = (claim) => ({ id: "R1", claim });
const nested = (levels) => `${"[".repeat(levels)}${"]".repeat(levels)}`;

/** A file of zeros that takes no room on disk. */
function sparse(p, path, bytes) {
  p.write(path, "");
  Deno.truncateSync(p.path(path), bytes);
}

/** Each makes an input just past its limit, and gives the arguments and the message. */
const PAST_THE_LIMIT = {
  "a Markdown document": (p) => {
    sparse(p, "spec.md", LIMITS.markdownBytes + 1);
    return [["extract", "spec.md"], /spec.md.*16 MB/];
  },
  "a record file": (p) => {
    sparse(p, "audit/ledger.jsonl", LIMITS.recordFileBytes + 1);
    return [LEDGER, /ledger.jsonl.*256 MB/];
  },
  "a scanner's report": (p) => {
    sparse(p, "old.sarif", LIMITS.recordFileBytes + 1);
    return [["diff", "old.sarif", "old.sarif"], /old.sarif.*256 MB/];
  },
  "a record": (p) => {
    p.write(
      "audit/ledger.jsonl",
      jsonl([row("x".repeat(LIMITS.recordBytes + 1 - JSON.stringify(row("")).length))]),
    );
    return [LEDGER, /ledger.jsonl:1.*1 MB/];
  },
  "a capsule": (p) => {
    sparse(p, "capsule.jsonc", LIMITS.recordBytes + 1);
    return [["verify"], /capsule.jsonc.*1 MB/];
  },
  "nested JSON": (p) => {
    p.write("audit/ledger.jsonl", `{"id": "R1", "more": ${nested(LIMITS.nesting)}}\n`);
    return [LEDGER, /ledger.jsonl:1.*100 levels/];
  },
  "nested XML": (p) => {
    const levels = LIMITS.nesting + 1;
    p.write("old.xml", `${"<testsuite>".repeat(levels)}<testcase name="a"/>${"</testsuite>".repeat(levels)}`);
    return [["diff", "old.xml", "old.xml"], /old.xml.*nest/i];
  },
  "nested quotes": (p) => {
    p.write("spec.md", `${"> ".repeat(LIMITS.nesting + 1)}It MUST work.\n`);
    return [["extract", "spec.md"], /spec.md:1.*100/];
  },
  "a runaway pattern": (p) => {
    p.write("spec.md", `${"a".repeat(64)}!\n`);
    return [["extract", "spec.md", "--pattern", "^(?<text>(a+)+)$"], /\(a\+\)\+/];
  },
};

for (const [name, prepare] of Object.entries(PAST_THE_LIMIT)) {
  projectTest(`${name} past its limit is refused, within 20 s of processor time and 1 GB`, async (p) => {
    const [args, message] = prepare(p);
    const { code, stderr } = await p.run([
      "sh",
      "-c",
      'ulimit -t 20 && ulimit -d 1048576 && exec lc "$@"',
      "sh",
      ...args,
    ]);
    assert.equal(code, 2, stderr);
    assert.match(stderr, message);
  });
}
