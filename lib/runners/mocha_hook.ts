import { type Hook, MARKS_BY_TEST } from "./hooks.ts";
import { WATCH_FOR_DEADLOCKS } from "./node_deadlock.ts";

/** For Mocha. A key is a file and the titles down to a test, or to a suite for what its own hooks run. */
export const MOCHA_HOOK: Hook = {
  file: "mocha.cjs",
  takesAllOrders: true,
  load: (folder, { NODE_OPTIONS = "" }) => ({
    NODE_OPTIONS: `${NODE_OPTIONS} --require ${JSON.stringify(`${folder}/mocha.cjs`)}`.trim(),
  }),
  text: String.raw`
const fs = require("fs"), path = require("path"), { isModuleNamespaceObject } = require("util").types;
// Tests may put a fake clock in its place.
const { now } = Date;
${WATCH_FOR_DEADLOCKS}
const main = fs.existsSync(process.argv[1] || "") ? fs.realpathSync(process.argv[1]) : "";
const MOCHAS_OWN = /(?<=[\\/]mocha)[\\/](bin|lib[\\/]cli)[\\/][^\\/]+$/;
if (process.env.LC_HOOK && MOCHAS_OWN.test(main)) {
  const orders = JSON.parse(process.env.LC_HOOK);
  const read = (file) => file && JSON.parse(fs.readFileSync(file, "utf8"));
  const only = orders.only && new Set(read(orders.only));
  const entry = require(main.replace(MOCHAS_OWN, "")), Mocha = entry.default || entry;
  const keyOf = (node) => [node.file].concat(node.titlePath()).join("\n");
  const pick = (suite, keys) => {
    if (keys.has(keyOf(suite))) return;
    suite.tests = suite.tests.filter((test) => keys.has(keyOf(test)));
    suite.suites.forEach((inner) => pick(inner, keys));
  };
  const filesWith = (keys, files) => {
    const wanted = new Set(Array.from(keys, (key) => key.split("\n")[0]));
    return files.filter((file) => wanted.has(path.resolve(file)));
  };
  const bail = (suite) => (suite.bail(true), suite.suites.forEach(bail));
  const runAllOf = (suite, titles) => {
    suite.bail(false);
    suite.tests = suite.tests.filter((test) => titles.has(test.title.trim()));
    suite.suites.forEach((inner) => runAllOf(inner, titles));
  };

  // A test that waits for what can no longer happen would only sit out its time limit, so it fails now.
  const deadlocks = (orders.mutants || orders.stopEarly || only) && watchForDeadlocks();
  const failWhenStuck = (runner) => deadlocks(
    () => runner.currentRunnable && runner.currentRunnable.timer,
    () => runner.currentRunnable.callback(new Error("lc: this test waits for something that can no longer happen")),
  );

  // Writes a file, loads the project's own modules anew, and runs tests until one fails or "most" have passed.
  const runAnew = ({ options, files }, preloaded, file, text, keys, most) => new Promise((resolve) => {
    const began = now();
    fs.writeFileSync(file, text);
    for (const loaded of Object.keys(require.cache)) {
      if (!preloaded.has(loaded) && !/[\\/]node_modules[\\/]|\.node$/.test(loaded)) delete require.cache[loaded];
    }
    const mocha = new Mocha({ ...options, reporter: class {}, parallel: false });
    mocha.files = keys.size > 0 ? filesWith(keys, files) : files;
    mocha.loadFiles();
    mocha.files = [];
    if (keys.size > 0) pick(mocha.suite, keys);
    bail(mocha.suite);
    const seen = { passed: 0, passingMs: 0, loadingMs: now() - began };
    const runner = mocha.run((failed) => {
      const module = !preloaded.has(file) && require.cache[file];
      mocha.dispose();
      resolve({ ...seen, failed, wasLoaded: module && !isModuleNamespaceObject(module.exports) });
    });
    runner.on("pass", (test) => {
      seen.passingMs += test.duration;
      if (++seen.passed === most) runner.abort();
    });
    runner.once("fail", (test, error) => {
      Object.assign(seen, { uncaught: error.uncaught, key: test.type === "test" && keyOf(test) });
    });
    failWhenStuck(runner);
  }).catch(() => ({ passed: 0, failed: 0 }));

  // A mutant is killed where tests fail on it, and the same tests then pass without it. Gives nothing where they do
  // not, as this process is then of no more use: ES modules load only once, and some tests cannot run twice.
  const tryMutant = async (run, mutant) => {
    const keys = new Set(mutant.only), broken = await run(mutant.text, keys);
    const passWithout = async (keys, tests) => {
      const { passed, failed } = await run(mutant.control, keys, tests);
      return failed === 0 && passed >= tests;
    };
    if (broken.failed === 0) {
      const wasTried = broken.passed > 0 && broken.wasLoaded;
      return await passWithout(keys, 1) && (wasTried ? "passed" : "unsure");
    }
    // A test that fails on its own too spares a second run of all those before it.
    if (broken.key && broken.passingMs > 2 * broken.loadingMs) {
      const alone = new Set([broken.key]), again = await run(mutant.text, alone);
      if (again.key === broken.key && await passWithout(alone, again.passed + 1)) return "killed";
    }
    const control = await run(mutant.control, keys, broken.passed + 1);
    if (control.failed > 0 || control.passed === 0) return false;
    if (control.passed <= broken.passed) return "unsure";
    if (!broken.uncaught) return "killed";
    // What an earlier mutant left running may have thrown that error.
    const again = await run(mutant.text, keys, broken.passed + 1);
    return await passWithout(keys, 1) && (again.failed > 0 && again.key === broken.key ? "killed" : "unsure");
  };

  const tryMutants = async (mocha) => {
    const preloaded = new Set(Object.keys(require.cache)), results = [];
    for (const mutant of read(orders.mutants)) {
      const result = await tryMutant((...what) => runAnew(mocha, preloaded, mutant.path, ...what), mutant);
      if (!result) break;
      results.push(result);
      fs.writeSync(1, "\n[lc mutants " + results + "]\n");
    }
    process.exit(0);
  };

  const load = Mocha.prototype.loadFilesAsync;
  Mocha.prototype.loadFilesAsync = function () {
    delete process.env.LC_HOOK;
    if (orders.mutants) return tryMutants(this);
    if (only) this.files = filesWith(only, this.files);
    return load.apply(this, arguments);
  };

  const run = Mocha.Runner.prototype.run;
  Mocha.Runner.prototype.run = function () {
    Mocha.Runner.prototype.run = run;
    if (only) pick(this.suite, only);
    if (orders.stopEarly) bail(this.suite);
    if (only || orders.stopEarly) failWhenStuck(this);
    if (orders.titles) runAllOf(this.suite, new Set(read(orders.titles)));
    // A test that failed may leave a server open.
    const exitSoon = () => this.failures > 0 && setTimeout(() => process.exit(1), 100).unref();
    if (orders.stopEarly || orders.titles) this.on("end", exitSoon);
    let owner = "";
    const turnTo = (node) => {
      const numbers = fs.readdirSync(orders.marks).filter((name) => /^\d+$/.test(name));
      numbers.forEach((name) => fs.unlinkSync(path.join(orders.marks, name)));
      fs.appendFileSync(path.join(orders.marks, "${MARKS_BY_TEST}"), JSON.stringify([owner, numbers.map(Number)]) + "\n");
      owner = node && !node.root ? keyOf(node) : "";
      process.__lc_turn = (process.__lc_turn || 1) + 1;
    };
    if (orders.marks) this.on("suite", turnTo).on("test", turnTo).on("suite end", (suite) => turnTo(suite.parent));
    return run.apply(this, arguments);
  };
}
`,
};
