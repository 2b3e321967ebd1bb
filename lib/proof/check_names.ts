/** The usual names of tests, test data and runner settings, on paths from the root. */

const TEST_FOLDER =
  /(^|\/)(tests?|__tests__|__mocks__|__snapshots__|__fixtures__|test[-_]?data|e2e|cypress|[\w.-]+[-_.][Tt]ests|Tests|[a-z]+Test)\//;

const TEST_FILE = [
  /(^|\/)tests?([-_][^/]*)?\.(py|[cm]?[jt]sx?|sh|rb|rs|c|cc|cpp|lua|php|pl|txt)$/,
  /[._-](test|tests|spec|bench)(-d)?\.(py|go|[cm]?[jt]sx?|sh|rb|rs|c|cc|cpp|exs|dart|lua|php)$/,
  /(^|\/)(Test[A-Z]\w*|\w+(Tests?|IT|Spec))\.(java|kt|scala|groovy|cs|php|swift)$/,
  /(^|\/)(tests?[-_][^/]*|[^/]*[._-](unit)?tests?)\.(cxx|hpp|h)$|_unittest\.(c|cc|cpp)$|\wCest\.php$/,
  /\.(e2e|e2e-spec)\.[cm]?[jt]sx?$|\.(spec|test)\.[cm]?[jt]sx?-snapshots\//,
  /\.(phpt|snap|ambr|golden|bats|feature|t)$/,
];

const RUNNER_SETTINGS = [
  /(^|\/)(conftest\.py|\.?pytest\.(ini|toml)|tox\.ini|noxfile\.py|(site|user)customize\.py)$/,
  /(^|\/)(jest|vitest|karma|playwright|cypress|ava|mocha)\.(config|conf|setup|workspace)[^/]*$/,
  /(^|\/)(\.mocharc[^/]*|setupTests\.\w+|phpunit\.xml(\.dist)?|\.rspec|\.config\/nextest\.toml)$/,
  /(^|\/)(phpunit\.dist\.xml|\.rspec-local|\.?test-unit\.yml|CTestCustom\.cmake|junit-platform\.properties)$/,
  // A module of this name would stand in for the runner itself.
  /^(unittest|pytest|doctest)(\.py$|\/)/,
];

/** Names that usually mean a check, and sometimes the product. */
const LIKELY = /(^|\/)(fixtures|snapshots|spec|bench|benches|benchmarks?)\/(?!.*\.md$)|(^|\/)\.cargo\/config(\.toml)?$/;

export function isRunnerSettings(path: string): boolean {
  return RUNNER_SETTINGS.some((pattern) => pattern.test(path));
}

export function isTestFileName(path: string): boolean {
  return TEST_FILE.some((pattern) => pattern.test(path));
}

/** A check by its name alone: no `--fix` can make it the deliverable. */
export function isCheckByName(path: string): boolean {
  return TEST_FOLDER.test(path) || isTestFileName(path) || isRunnerSettings(path);
}

export function isLikelyCheck(path: string): boolean {
  return LIKELY.test(path);
}

/** Whether the name of a script or task says that it checks, and is not the thing that gets checked. */
export function soundsLikeCheck(name: string): boolean {
  return /(^|[^a-z])(pre|post|run)?(tests?|checks?|verify|spec|accept\w*|oracle|ci|lint|unit)([^a-z]|$)/i
    .test(name);
}

export function isCheckingShellScript(path: string): boolean {
  return /\.(ba)?sh$/.test(path) && soundsLikeCheck(path);
}
