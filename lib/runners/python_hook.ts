import { type Hook, MARKS_BY_TEST } from "./hooks.ts";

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
