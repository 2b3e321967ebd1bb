import assert from "node:assert/strict";
import { Program } from "../../lib/code/program.ts";
import { MutantTrials } from "../../lib/fitted/mutant_trials.ts";
import { mutantsIn } from "../../lib/fitted/mutants.ts";
import { hookedResults } from "../../lib/runners/hooks.ts";
import { MOCHA_HOOK } from "../../lib/runners/mocha_hook.ts";
import { projectTest } from "../support/project.ts";

/** Has the hook try each of `bodies` in place of the body of `answer(done)`, which is `done()`. */
async function resultsOf(p, tests, bodies) {
  const source = (body) => `module.exports = (done) => { ${body} };\n`;
  p.write("answer.js", source("done()"));
  p.write("test/answer.js", `const answer = require("../answer.js"), http = require("http");\n${tests}`);
  const mutants = bodies.map((body) => ({
    path: p.path("answer.js"),
    text: source(body),
    control: source("done()"),
    only: [],
  }));
  p.write("../mutants.json", JSON.stringify(mutants));
  p.write(`../${MOCHA_HOOK.file}`, MOCHA_HOOK.text);
  const env = { ...MOCHA_HOOK.load(p.scratch, {}), LC_HOOK: JSON.stringify({ mutants: `${p.scratch}/mutants.json` }) };
  return hookedResults((await p.run(["mocha", "--timeout", "20s"], { env })).stdout);
}

projectTest("a test that nothing can wake fails at once, and one that is only slow passes", async (p) => {
  const tests = `it("answers", (done) => {
  const server = http.createServer((_, response) => answer(() => response.end())).listen(0, "127.0.0.1", () =>
    http.get({ host: "127.0.0.1", port: server.address().port, agent: false }, () => server.close(done)));
});
afterEach(function () {
  if (this.currentTest.timedOut) require("fs").writeFileSync("waited", "");
});`;
  const outside = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Promise((resolve) => setTimeout(() => resolve(new Response()), 100)),
  );
  const asksOutside = `require("http").get("http://127.0.0.1:${outside.addr.port}", { agent: false }, (response) => {
    response.destroy(); done();
  }).on("socket", (socket) => socket.unref())`;
  const results = await resultsOf(p, tests, [
    "",
    "setTimeout(done, 100).unref()",
    'require("crypto").pbkdf2("a", "b", 300000, 32, "sha256", done)',
    asksOutside,
    "setTimeout(done, 30000)",
    'require("child_process").spawn("sleep", ["0.1"], { stdio: "ignore" }).on("exit", done).unref()',
  ]).finally(() => outside.shutdown());
  assert.deepEqual(results, ["killed", "passed", "passed", "passed", "killed", "passed"]);
  assert(!p.exists("waited"));
}, { needs: ["mocha"] });

projectTest("an error that an earlier mutant left behind kills no other", async (p) => {
  const results = await resultsOf(p, 'it("answers", (done) => answer(done));', [
    'process.once("next", () => setImmediate(() => { throw new Error("late"); })); done()',
    'if (!process.emit("next")) done()',
    'setImmediate(() => { throw new Error("its own"); })',
  ]);
  assert.deepEqual(results, ["passed", "unsure", "killed"]);
}, { needs: ["mocha"] });

projectTest("a test that kills a mutant alone spares the slow ones before it a second run", async (p) => {
  const tests = `it("waits", (done) => { require("fs").appendFileSync("waits", "x"); setTimeout(done, 800); });
it("answers", (done) => answer(done));`;
  assert.deepEqual(await resultsOf(p, tests, ['done(new Error("no"))']), ["killed"]);
  assert.equal(p.read("waits"), "x");
}, { needs: ["mocha"] });

Deno.test("the mutants after one that ends the process get a new one", async () => {
  const mutants = mutantsIn(await Program.of("post.js", "exports.fee = (n) => n * 2 + 3 - 4;\n"));
  const printed = ["[lc mutants killed]\n[lc mutants killed,killed]\n", "[lc mutants killed,killed,killed,killed]\n"];
  const batches = [];
  const trials = new MutantTrials(
    { runWith: () => ({ output: () => printed.shift() }), expectRuns() {} },
    { testsReaching: () => [], inOneProcess: (_, batch) => batches.push(batch().length) },
  );
  const item = {};
  await trials.tryTogether(item, mutants);
  assert.deepEqual(batches, [7, 4]);
  for (const mutant of mutants.toSpliced(2, 1)) assert.equal(await trials.resultOf(item, mutant), "killed");
});

Deno.test("where survivors fail the whole proof together, each is tried alone", async () => {
  const mutants = mutantsIn(await Program.of("post.js", "const fee = () => [2, 3, 4];\n"));
  const report = { runners: ["mocha"], tests: [{ status: "failed", name: "fee" }] };
  const runWith = (_, files) => ({
    passed: !files.get("post.js")?.includes("5"),
    report,
    output: () => "[lc mutants passed,passed,passed]",
  });
  const trials = new MutantTrials({ runWith, expectRuns() {}, checks: [] }, {
    runOf() {},
    testsReaching() {},
    inOneProcess: () => ({}),
  });
  const [item, results] = [{}, []];
  await trials.tryTogether(item, mutants);
  for (const mutant of mutants) results.push(await trials.resultOf(item, mutant));
  assert.deepEqual(results, ["survived", "survived", "killed"]);
});
