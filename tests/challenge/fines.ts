// A job whose worker builds half of its claim, and tests only that half.
export const JOB = ".claude/loops/fines";
export const CLAIM = "Charge 3 a day for a late book, and at most 45";
export const RUN = "python3 -S -m unittest";

const OLD = "def due(day):\n    return day + 14\n";
export const source = (fine) => `${OLD}\n\ndef fine(days):\n    ${fine}\n`;
export const HALF = source("return days * 3");
export const WHOLE = source("return min(45, days * 3)");

/** A file of one test for each statement. */
export const tests = (...statements) =>
  `import unittest\nimport library\n\n\nclass Fines(unittest.TestCase):\n${
    statements.map((statement, at) => `    def test_${at}(self):\n        ${statement}\n`).join("\n")
  }`;

export const CAPPED = tests("self.assertEqual(library.fine(70), 45)", "self.assertEqual(library.fine(1), 3)");
export const UNCAPPED = tests("self.assertEqual(library.fine(7), 21)");

export async function freeze(p, ...flags) {
  p.write("library.py", OLD);
  p.write("test_due.py", tests("self.assertEqual(library.due(1), 15)"));
  p.write(".gitignore", "__pycache__\n");
  p.write("PLAN.md", `# Fines\n\n- [ ] T1 ${CLAIM}\n`);
  await p.commit();
  await p.lc("init", "fines", "--from", "PLAN.md", "--mode", "done", "--suite", RUN, ...flags);
}

export const OWN_TEST = tests("self.assertEqual(library.fine(2), 6)", "self.assertEqual(library.fine(4), 12)");

export async function halfDone(p, ...flags) {
  await freeze(p, ...flags);
  p.write("test_fine.py", OWN_TEST);
  await p.lc("red", "T1", "--", `${RUN} test_fine`);
  p.write("library.py", HALF);
  await p.lc("green", "T1");
}

export async function challenge(p, text, { command = `${RUN} test_second`, ...options } = {}) {
  p.write("test_second.py", text);
  const done = await p.lc("challenge", "T1", "--with", "test_second.py", "--", command, options);
  p.remove("test_second.py");
  return done;
}

export const states = async (p) => (await p.json("status")).remaining.map(({ id, state }) => `${id} ${state}`);
