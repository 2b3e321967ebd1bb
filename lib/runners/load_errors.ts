/** Errors that come before any assertion, so that a red says little. Each is tried at the start of a line. */
const LOAD_ERRORS = [
  // Python
  /(?:ImportError|ModuleNotFoundError|SyntaxError|IndentationError|TabError|NameError)\b/,
  /AttributeError: (?!'NoneType').*(?:has no attribute|does not have the attribute)/,
  /TypeError: .* got an unexpected keyword argument/,
  /\S+: (?:can't open file|No module named) /,
  /ERROR: (?:file or directory )?not found: /,
  /fixture '\w+' not found/,
  // JavaScript and TypeScript
  /ReferenceError\b/,
  /TypeError(?: \[Error\])?: .* is not a (?:function|constructor)/,
  /\w*Error \[ERR_(?:MODULE_NOT_FOUND|PACKAGE_PATH_NOT_EXPORTED|UNKNOWN_FILE_EXTENSION|UNSUPPORTED_DIR_IMPORT)\]/,
  /(?:\w*Error: )?(?:Cannot find (?:module|package)|Module not found|Failed to (?:load url|resolve import)) /,
  /Error: Transform failed/,
  /TS\d+ \[ERROR\]: /,
  /(?:Import '.*' failed|Type checking failed|The module's source code could not be parsed)/,
  /(?:\S.*[:-] )?error TS\d+: /,
  /Could not find '/,
  /(?:Error: )?No test(?:s| files| modules) found(?!, exiting with code 0)/,
  /(?:npm (?:error|ERR!)|ERR_PNPM_NO_SCRIPT) {1,2}Missing script/,
  // Ruby and PHP
  /NoMethodError: undefined method \S+ for (?!nil)/,
  /(?:LoadError: |\S+:\d+:in .*\((?:LoadError|NameError)\)$)/,
  /ArgumentError: unknown keywords?: /,
  /(?:(?:PHP )?Fatal error: +Uncaught )?Error: (?:Call to undefined |Unknown named parameter |(?:Class|Interface|Trait) \S+ not found)/,
  /(?:PHP )?Parse error: /,
  // Rust, Go, Java and C
  /error\[E\d+\]: /,
  /(?:could not compile|no (?:test|bin|example) target named) /,
  /(?:vet: )?\S+\.go:\d+:\d+: /,
  /\S+\.(?:java|c|cc|cpp|h|hpp):\d+(?::\d+)?: (?:fatal )?error: /,
  /\[ERROR\] (?:COMPILATION ERROR|Failed to execute goal .*(?:Compilation failure|No tests (?:matching|were executed)))/,
  /\[ERROR\] \S+\.java:\[\d+,\d+\] /,
  /Error: Could not find or load main class/,
  // A script that is not there
  /\S*sh: .*(?:cannot open|[Cc]an't open|not found$|No such file)/,
  /make(?:\[\d+\])?: \*\*\* No rule to make target/,
];

/** What runners and runtimes put before the error itself. */
const LEAD_IN = /^(?:E +|Exception during run: |error: (?:Uncaught (?:\(in promise\) )?)?)/;
const LOAD_ERROR = new RegExp(`^(?:${LOAD_ERRORS.map(({ source }) => source).join("|")})`);
/** Parsing bad data throws a SyntaxError too, in code that loaded well. */
const BAD_DATA = /^SyntaxError: .*\bJSON\b/;
const ASSERTION =
  /^(?:Exception in thread "\w+" )?(?:[\w.]*Assertion\w*Error\b|thread '.*panicked at |not ok |\[ERROR\] Tests run: )/;

const errorOn = (line: string): string => line.trimStart().replace(LEAD_IN, "");

/** The line says that code did not load or compile, or that something it names does not exist. */
export function isLoadError(line: string): boolean {
  const error = errorOn(line);
  return LOAD_ERROR.test(error) && !BAD_DATA.test(error);
}

/** For output that no runner has divided into tests. */
export function showsOnlyLoadErrors(lines: readonly string[]): boolean {
  return lines.some(isLoadError) && !lines.some((line) => ASSERTION.test(errorOn(line)));
}
