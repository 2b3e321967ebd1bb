// A small Python project on a branch.
export const SUITE = "python3 -m unittest -v";

/** A test file with a test for each name, which asserts that a call gives a value. */
export function testFile(cases) {
  const tests = Object.entries(cases).map(([name, [call, value]]) =>
    `    def test_${name}(self):\n        self.assertEqual(${call}, ${value})\n`
  );
  return `import unittest, fares\n\n\nclass Fares(unittest.TestCase):\n${tests.join("\n")}`;
}

export async function startBranch(p, files = {}) {
  p.env.PYTHONDONTWRITEBYTECODE = "1";
  const all = {
    "fares.py": "def fare(stops):\n    return 2 + stops * 3\n",
    "test_fares.py": testFile({ short: ["fares.fare(1)", 5], long: ["fares.fare(9)", 29] }),
    "README.md": "# Fares\n",
    ...files,
  };
  p.writeAll(all);
  await p.commit();
  await p.sh("git checkout -qb topic");
}

export function addNightFare(p) {
  p.append("fares.py", "\n\ndef night_fare(stops):\n    return fare(stops) * 2\n");
  p.write("test_night.py", testFile({ near: ["fares.night_fare(1)", 10], far: ["fares.night_fare(4)", 28] }));
}

export const commitWith = (p, message) =>
  p.sh('git add -A && git commit -q --allow-empty -m "$M" && git rev-parse HEAD', { env: { M: message } });
