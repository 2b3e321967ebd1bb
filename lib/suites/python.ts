import { posix } from "node:path";
import { shellQuote } from "../shell.ts";
import { type Ecosystem, firstOf, type Folder } from "./ecosystem.ts";

const MOST_READ = 50;

const TEST_FILE = /(^|\/)(tests?|test_[^/]*|[^/]*_test)\.py$/;
const MANIFESTS = ["pyproject.toml", "setup.cfg", "setup.py", "tox.ini", "noxfile.py", "Pipfile", "requirements.txt"];
const PYTEST_SETTINGS = /^(\.?pytest\.(ini|toml)|(tests?\/)?conftest\.py)$/;
const REQUIREMENTS = /^([\w-]*requirements[\w-]*|requirements\/[\w-]+)\.(txt|in)$/;
/** What unittest would not find or not load. */
const NEEDS_PYTEST = /^\s*(import|from) pytest\b|^(async )?def test|^class Test\w*(\((object)?\))?:/m;

/** A virtual environment in the project is copied to the scratch tree, and so has the same path there. */
function interpreterOf({ isOnDisk }: Folder): string {
  const own = [".venv", "venv"].flatMap((name) => [`${name}/bin/python`, `${name}/Scripts/python.exe`]);
  return own.find(isOnDisk) ?? (Deno.build.os === "windows" ? "python" : "python3");
}

/** Without this, the tests of a `src/` layout would import an installed copy, which is the same for every tree. */
function importPathOf({ paths }: Folder): string {
  const hasPackages = paths.some((path) => /^src\/(\w+\/__init__|\w+)\.py$/.test(path));
  return hasPackages && !paths.includes("src/__init__.py") ? "PYTHONPATH=src " : "";
}

/** Discovery enters only packages, so a plain folder of tests has to be named. */
function discoveryOf({ paths }: Folder, tests: readonly string[]): string {
  const isReached = (folder: string): boolean =>
    folder === "." || (paths.includes(`${folder}/__init__.py`) && isReached(posix.dirname(folder)));
  const folders = tests.map((path) => posix.dirname(path)).sort((a, b) => a.length - b.length);
  const start = folders.some(isReached) ? [] : ["-s", shellQuote(folders[0]!)];
  const pattern = tests.every((path) => posix.basename(path).startsWith("test")) ? [] : ["-p", "'*test*.py'"];
  return [...start.length + pattern.length > 0 ? ["discover"] : [], ...start, ...pattern, "-v"].join(" ");
}

/** pytest where the project names or needs it, and else unittest. With `-v`, both name the tests that pass. */
export const pythonSuite: Ecosystem = {
  runBy: /\b(py\.?test|unittest|tox|nox)\b/i,
  async suiteIn(folder) {
    const tests = folder.paths.filter((path) => TEST_FILE.test(path));
    const settings = folder.paths.find((path) => PYTEST_SETTINGS.test(path));
    if (tests.length === 0 && !settings) return undefined;
    const manifest = settings ?? firstOf(folder, ...MANIFESTS);
    const manifests = folder.paths.filter((path) => MANIFESTS.includes(path) || REQUIREMENTS.test(path));
    const texts = await folder.read([...manifests, ...tests.slice(0, MOST_READ)]);
    const matching = (paths: string[], pattern: RegExp): string | undefined =>
      paths.find((path) => pattern.test(texts.get(path) ?? ""));
    const forPytest = settings ?? matching(manifests, /\bpy\.?test\b/) ?? matching(tests, NEEDS_PYTEST);
    const from = forPytest ?? matching(tests, /\bTestCase\b|\bunittest\b/);
    if (!from) return undefined;
    const runner = forPytest ? "pytest -v" : `unittest ${discoveryOf(folder, tests)}`;
    return { command: `${importPathOf(folder)}${interpreterOf(folder)} -m ${runner}`, from, isGuess: !manifest };
  },
};
