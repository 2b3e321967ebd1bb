// A Python project with one function, one test and one item for each rate.
import { dirname } from "node:path";

export const SUITE = "python3 -m unittest -v";

export const numbersUpTo = (amount) => Array.from({ length: amount }, (_, at) => at + 1);

export const rate = (n, body = `grams * ${n + 1}`) => `def rate${n}(grams):\n    return ${body}\n\n\n`;

/** Each test takes `seconds`, as if it waited for a database. */
export function testsOf(numbers, seconds = 0) {
  const tests = numbers.map((n) =>
    `    def test_t${n}_rate(self):\n        time.sleep(${seconds})\n` +
    `        self.assertEqual([post.rate${n}(7), post.rate${n}(9)], [${7 * (n + 1)}, ${9 * (n + 1)}])\n`
  );
  return `import time, unittest, post\n\n\nclass Rates(unittest.TestCase):\n${tests.join("")}`;
}

/** Commits `source` and a plan of `items`, with one old test that takes `seconds`. */
export async function layOut(p, source, { items = [], seconds = 0 }) {
  // A version manager's shim would take as long as Python itself.
  p.env.PATH = `${dirname(await p.sh("python3 -c 'import sys; print(sys.executable)'"))}:${p.env.PATH}`;
  p.write(".gitignore", "__pycache__\n");
  p.write("post.py", rate(0) + source);
  p.write("test_old.py", testsOf([0], seconds));
  p.write("PLAN.md", items.map((n) => `- [ ] T${n} Give the rate of band ${n}\n`).join(""));
  await p.commit();
}

export const freeze = (p) => p.lc("init", "rates", "--from", "PLAN.md", "--suite", SUITE);
