import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "npm:fast-check@5.0.1";
import { Mask } from "../../lib/system/secrets.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { projectTest } from "../support/project.ts";

projectTest("values of .env files, key files and variables named like secrets are masked, and no others", (p) => {
  const secrets = [
    "sk-7f3a9c1e55",
    "p&ss w0rd",
    "hunter22x",
    "MIIEvQIBADANBgkq",
    "b3BlbnNzaC1rZXktdjEA",
    "ghp_0b1c2d3e",
    "zq81Kd0x",
  ];
  const lines = [
    "# Local settings",
    "export COURIER=sk-7f3a9c1e55 # from the dashboard",
    "DB_PASSWORD = 'p&ss w0rd'",
    "DATABASE_URL=postgres://shop:hunter22x@localhost/shop",
    'SIGNING_KEY="-----BEGIN KEY-----\r\nMIIEvQIBADANBgkq\r\n-----END KEY-----"',
    "ADMIN_PASS=shipping",
    "POSTGRES_PASSWORD=postgres",
    "NODE_ENV=development",
    "API_URL=http://localhost:8080/api/v1",
  ];
  p.write(".git/HEAD", "");
  p.write(".env", `\ufeff${lines.join("\r\n")}`);
  p.write("web/.env.example", "COURIER=your-key-1234567");
  p.write("web/deploy/id_ed25519", "b3BlbnNzaC1rZXktdjEA\n");
  p.write("web/apps/api/prod.env", Buffer.from("\ufeffSALT=zq81Kd0x", "utf16le"));
  const mask = Mask.at(p.path("web"), { GH_TOKEN: "ghp_0b1c2d3e", MAX_TOKENS: "200000", KEY_FILE: "keys/a1b2c3.pem" });
  assert.deepEqual(secrets.map((secret) => mask.text(`é ${secret}.`)), secrets.map(() => "é ***."));
  assert.equal(mask.text("?p=p%26ss%20w0rd <a>p&amp;ss w0rd</a> shipping"), "?p=*** <a>***</a> ***");
  const plain =
    "postgres test_shipping development http://localhost:8080/api/v1 200000 keys/a1b2c3.pem your-key-1234567";
  assert.equal(mask.text(plain), plain);
});

Deno.test("a stream is masked alike wherever its chunks end, and other bytes pass unchanged", () => {
  const secrets = ["key-1234", "key-1234-5678", "clé-9999"];
  const parts = fc.array(fc.constantFrom(...secrets, "key-12", "\n", " ", "\xff\x00"));
  return fc.assert(
    fc.property(parts, fc.integer({ min: 1, max: 20 }), (parts, size) => {
      const bytesOf = (parts) =>
        Buffer.concat(parts.map((part) => Buffer.from(part, part[1] === "\0" ? "latin1" : "utf8")));
      const [input, chunks] = [bytesOf(parts), []];
      const sink = new Mask(secrets).before((chunk) => chunks.push(chunk));
      for (let at = 0; at < input.length; at += size) sink.write(input.subarray(at, at + size));
      sink.end();
      assert.deepEqual(Buffer.concat(chunks), bytesOf(parts.map((part) => secrets.includes(part) ? "***" : part)));
    }),
    fuzzing(200),
  );
});

projectTest("no secret reaches the job folder, a log or a report, and checks still get their key files", async (p) => {
  p.write("PLAN.md", "- [ ] T1 Add the rates\n");
  await p.commit();
  p.write("prod.env", "COURIER_KEY=made-up-7f3a9c1e55\n");
  p.write("draft.txt", "rates\n");
  const report = '<testsuite><testcase name="a"><failure message="%s"/></testcase></testsuite>';
  const suite = `. ./prod.env; printf '${report}' $COURIER_KEY > out.xml; cat keys/id_rsa; exit 1`;
  await p.lc("init", "j", "--from", "PLAN.md", "--mode", "done", "--suite", suite, "--results", "out.xml");
  p.write("keys/id_rsa", "made-up-9a8b7c6d5e\n");
  const { stdout } = await p.lc("amend", "--add", "Add the zones", "--id", "T2", "--reason", "found");
  assert.match(stdout, /frozen too: draft\.txt\n/);
  const env = { CI_TOKEN: "made-up-0b1c2d3e4f" };
  for (const [id, file] of [["T1", "rates"], ["T2", "zones"]]) {
    await p.lc("red", id, "--", `cat prod.env keys/id_rsa && echo $CI_TOKEN && test -f ${file}`, { env });
    p.write(file, "1\n");
    await p.lc("green", id, { env });
  }
  const { items } = await p.json("gate", "--out", "../report.html", { env });
  assert.equal(items[1].runs.find(({ role }) => role === "today").tail, "COURIER_KEY=***\n***\n***");
  await p.lc("pause", "--reason", "Is made-up-7f3a9c1e55 still valid?");
  await p.lc("metric", "build", "--decision", "kept made-up-7f3a9c1e55");
  await p.lc("board", "claim", "T1", "--as", "api");
  await p.lc("board", "release", "T1", "--force", "--reason", "it lost made-up-7f3a9c1e55");
  const found = await p.run([
    "sh",
    "-c",
    "grep -rl made-up .claude ../report.html ../home/.local/state/lc/jobs/*/logs",
  ]);
  assert.deepEqual([found.code, found.all], [1, ""]);
});

projectTest("a secret that has to be stored as it is gets a warning", async (p) => {
  p.write("PLAN.md", "- [ ] T1 Add the rates\n");
  p.write(".env", "COURIER_KEY=\n");
  await p.commit();
  p.write(".env", "COURIER_KEY=made-up-7f3a9c1e55\n");
  assert.match(
    (await p.lc("init", "j", "--from", "PLAN.md", "--suite", "test -f .env")).stderr,
    /Git tracks \.env, so/,
  );
  assert.match(
    (await p.lc("red", "T1", "--", "grep made-up-7f3a9c1e55 PLAN.md")).stderr,
    /holds the value of a secret/,
  );
});
