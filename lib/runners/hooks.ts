// Code that `--deep` loads into a test runner. It notes which test leaves which marks, picks tests, and stops at the
// first failure. The variable `LC_HOOK` holds its orders, and it removes that, so that a run inside a test is left alone.

/** What a hook is told. A test goes by its key, which only the hook reads. */
export interface HookOrders {
  /** The folder of marks. After each test, they are moved into `MARKS_BY_TEST` there, as lines of `[key, numbers]`. */
  marks?: string;
  /** A JSON file with the keys of the tests to run. */
  only?: string;
  stopEarly?: boolean;
  /** A JSON file with the titles of the tests to run, all of them, whatever fails. */
  titles?: string;
  /** A JSON file of `HookedMutant`s to try in this one process, in place of the usual run. */
  mutants?: string;
}

export interface HookedMutant {
  path: string;
  /** The file's text with the mutant, and without it. */
  text: string;
  control: string;
  /** The keys of the tests to run; all where there are none. */
  only: string[];
}

export interface Hook {
  file: string;
  text: string;
  /** Whether it knows the orders `mutants` and `titles`. */
  takesAllOrders?: boolean;
  /** The variables that load it from `folder`, given those that are set. */
  load(folder: string, current: Readonly<Record<string, string>>): Record<string, string>;
}

export const MARKS_BY_TEST = "by-test.jsonl";

/** The places of the mutants killed so far. It is printed after each, since a later one may end the process. */
export const KILLED_SO_FAR = /^\[lc killed ([\d,]+)\]$/gm;

/** For Mocha. A key is a file and the titles down to a test, or to a suite for what its own hooks run. */
export const MOCHA_HOOK: Hook = {
  file: "mocha.cjs",
  takesAllOrders: true,
  load: (folder, { NODE_OPTIONS = "" }) => ({
    NODE_OPTIONS: `${NODE_OPTIONS} --require ${JSON.stringify(`${folder}/mocha.cjs`)}`.trim(),
  }),
  text: String.raw`
const fs = require("fs"), path = require("path");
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

  // Loads the project's own modules anew and runs tests, up to the first failure or until "most" have passed.
  const runAnew = ({ options, files }, preloaded, keys, most) => new Promise((resolve) => {
    for (const file of Object.keys(require.cache)) {
      if (!preloaded.has(file) && !/[\\/]node_modules[\\/]|\.node$/.test(file)) delete require.cache[file];
    }
    const mocha = new Mocha({ ...options, reporter: class {}, parallel: false });
    mocha.files = keys.size > 0 ? filesWith(keys, files) : files;
    mocha.loadFiles();
    mocha.files = [];
    if (keys.size > 0) pick(mocha.suite, keys);
    bail(mocha.suite);
    let passed = 0;
    const runner = mocha.run((failed) => (mocha.dispose(), resolve({ passed, failed })));
    runner.on("pass", () => ++passed === most && runner.abort());
  }).catch(() => ({ passed: 0, failed: 0 }));

  // A mutant is killed where tests fail on it, and the same tests then pass without it.
  const tryMutants = async (mocha) => {
    const preloaded = new Set(Object.keys(require.cache)), killed = [];
    for (const [at, mutant] of read(orders.mutants).entries()) {
      const keys = new Set(mutant.only);
      fs.writeFileSync(mutant.path, mutant.text);
      const broken = await runAnew(mocha, preloaded, keys);
      fs.writeFileSync(mutant.path, mutant.control);
      const control = await runAnew(mocha, preloaded, keys, broken.failed > 0 ? broken.passed + 1 : 1);
      // ES modules load only once, and some tests cannot run twice.
      if (control.failed > 0 || control.passed === 0) break;
      if (broken.failed === 0 || control.passed <= broken.passed) continue;
      killed.push(at);
      fs.writeSync(1, "\n[lc killed " + killed + "]\n");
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

/** For pytest and unittest. Python loads it as `sitecustomize`, so it goes on to load the one that it hides. */
export const PYTHON_HOOK: Hook = {
  file: "sitecustomize.py",
  load: (folder, { PYTHONPATH }) => ({
    PYTHONPATH: [folder, PYTHONPATH || []].flat().join(Deno.build.os === "windows" ? ";" : ":"),
  }),
  text: String.raw`
import importlib.machinery, importlib.util, json, os, sys

def _load_hidden():
    here = os.path.dirname(__file__)
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", [path for path in sys.path if path != here])
    if spec:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))

def _note_marks(key):
    folder = orders.get("marks")
    if not folder:
        return
    numbers = [name for name in os.listdir(folder) if name.isdigit()]
    for name in numbers:
        os.unlink(os.path.join(folder, name))
    with open(os.path.join(folder, "${MARKS_BY_TEST}"), "a") as log:
        log.write(json.dumps([key, [int(name) for name in numbers]]) + "\n")
    for module in list(sys.modules.values()) if numbers else []:
        if type(module) is type(sys) and "_lc_ran" in vars(module):
            module._lc_ran.__defaults__[0].clear()

def _take_orders():
    os.environ.pop("LC_HOOK", None)
    _note_marks("")

def pytest_collection_modifyitems(config, items):
    unittest.TestCase.run = _run
    if only:
        items[:] = [item for item in items if item.nodeid in only]
    if orders.get("stopEarly"):
        config.option.maxfail = 1

def pytest_runtest_logstart():
    _take_orders()

def pytest_runtest_logfinish(nodeid):
    _note_marks(nodeid)

def _run_case(case, result=None):
    if only and case.id() not in only:
        return result
    if orders.get("stopEarly") and result is not None:
        result.failfast = True
    _take_orders()
    try:
        return _run(case, result)
    finally:
        _note_marks(case.id())

_load_hidden()
orders, only = json.loads(os.environ.get("LC_HOOK", "{}")), None
import unittest
_run = unittest.TestCase.run
if orders.get("only"):
    with open(orders["only"], encoding="utf-8") as keys:
        only = set(json.load(keys))
if orders:
    unittest.TestCase.run = _run_case
`,
};
