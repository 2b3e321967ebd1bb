// Code that `--deep` loads into a test runner. It notes which test leaves which marks, picks tests, and stops at the
// first failure. The variable `LC_HOOK` holds its orders, and it removes that, so that a run inside a test is left alone.

/** What a hook is told. A test goes by its key, which only the hook reads. */
export interface HookOrders {
  /** The folder of marks. After each test, they are moved into `MARKS_BY_TEST` there, as lines of `[key, numbers]`. */
  marks?: string;
  /** A JSON file with the keys of the tests to run. */
  only?: string;
  stopEarly?: boolean;
}

export interface Hook {
  file: string;
  text: string;
  /** The variables that load it from `folder`, given those that are set. */
  load(folder: string, current: Readonly<Record<string, string>>): Record<string, string>;
}

export const MARKS_BY_TEST = "by-test.jsonl";

/** For Mocha. A key is a file and the titles down to a test, or to a suite for what its own hooks run. */
export const MOCHA_HOOK: Hook = {
  file: "mocha.cjs",
  load: (folder, { NODE_OPTIONS = "" }) => ({
    NODE_OPTIONS: `${NODE_OPTIONS} --require ${JSON.stringify(`${folder}/mocha.cjs`)}`.trim(),
  }),
  text: String.raw`
const fs = require("fs"), path = require("path");
const main = fs.existsSync(process.argv[1] || "") ? fs.realpathSync(process.argv[1]) : "";
if (process.env.LC_HOOK && /[\\/]mocha[\\/](bin|lib[\\/]cli)[\\/][^\\/]+$/.test(main)) {
  const orders = JSON.parse(process.env.LC_HOOK);
  const only = orders.only && new Set(JSON.parse(fs.readFileSync(orders.only, "utf8")));
  const Mocha = require(main.replace(/[\\/](bin|lib[\\/]cli)[\\/][^\\/]+$/, ""));
  const keyOf = (node) => [node.file].concat(node.titlePath()).join("\n");
  const pick = (suite) => {
    if (only.has(keyOf(suite))) return;
    suite.tests = suite.tests.filter((test) => only.has(keyOf(test)));
    suite.suites.forEach(pick);
  };
  const bail = (suite) => (suite.bail(true), suite.suites.forEach(bail));

  const load = Mocha.prototype.loadFilesAsync;
  Mocha.prototype.loadFilesAsync = function () {
    const files = new Set(Array.from(only || [], (key) => key.split("\n")[0]));
    if (only) this.files = this.files.filter((file) => files.has(path.resolve(file)));
    return load.apply(this, arguments);
  };

  const run = Mocha.Runner.prototype.run;
  Mocha.Runner.prototype.run = function () {
    Mocha.Runner.prototype.run = run;
    delete process.env.LC_HOOK;
    if (only) pick(this.suite);
    if (orders.stopEarly) {
      bail(this.suite);
      // A test that failed may leave a server open.
      this.on("end", () => this.failures > 0 && setTimeout(() => process.exit(1), 100).unref());
    }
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
