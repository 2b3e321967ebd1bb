// What a stage might have seen, for tests of the pure rules.
export function testCase(name, status = "failed", fields = {}) {
  return { id: name, name, parents: [], file: "test_post.py", status, ...fields };
}

/** A run in which a runner named these tests. */
export function run(...tests) {
  const [passed, failed, skipped] = ["passed", "failed", "skipped"].map((wanted) =>
    tests.filter(({ status }) => status === wanted).length
  );
  const report = { runners: ["pytest"], passed, failed, skipped, tests, onlyLoadErrors: false };
  return {
    command: "pytest",
    exit: failed > 0 ? 1 : 0,
    timedOut: false,
    ms: 5,
    passed: failed === 0 && passed > 0,
    report,
    tail: "",
  };
}

export const GREEN = run(testCase("a", "passed"));
export const RED = run(testCase("a"));

export function proof(fields = {}) {
  return {
    id: "T1",
    claim: "",
    command: "pytest",
    verdict: "PASS",
    fix: [],
    evidence: [],
    deliverables: [],
    order: 0,
    ...fields,
  };
}
