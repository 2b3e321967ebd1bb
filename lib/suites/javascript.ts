import { InputError } from "../errors.ts";
import { parseJsonc } from "../jsonc.ts";
import { type Ecosystem, firstOf, type Folder, readOrEmpty } from "./ecosystem.ts";

interface Manifest {
  packageManager?: unknown;
  scripts?: Record<string, unknown>;
  tasks?: Record<string, unknown>;
}

const TEST_FILE = /(^|[/._])(test|spec)\.[cm]?[jt]sx?$/;
/** Outside CI, these wait for the next edit and never exit. Vitest 1 does so even with no terminal. */
const WATCHES = /\bvitest\b(?! +(--)?run\b)|\b(react-scripts|craco) test\b/;
const LOCK_FILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };

async function manifestOf(folder: Folder, path: string | undefined): Promise<Manifest> {
  try {
    return parseJsonc(await readOrEmpty(folder, path), path ?? "").value as Manifest | null ?? {};
  } catch (error) {
    if (error instanceof InputError) return {}; // Its own tool will say what is wrong with it.
    throw error;
  }
}

function packageManagerOf(folder: Folder, { packageManager }: Manifest): string {
  const declared = typeof packageManager === "string" ? /^(npm|pnpm|yarn|bun)@/.exec(packageManager)?.[1] : undefined;
  const locked = Object.entries(LOCK_FILES).find(([file]) => folder.paths.includes(file))?.[1];
  return declared ?? (firstOf(folder, "package-lock.json") ? "npm" : locked ?? "npm");
}

/** The script `test`, and those like `test:unit` that it may run. */
function testScripts(scripts: Record<string, unknown>): string {
  const own = JSON.stringify(scripts.test);
  return Object.entries(scripts).filter(([name]) => name === "test" || own.includes(name))
    .map(([, script]) => JSON.stringify(script)).join("\n");
}

const hasTests = ({ paths }: Folder): boolean => paths.some((path) => TEST_FILE.test(path));

/** npm, pnpm, Yarn and Bun. */
export const packageJsonSuite: Ecosystem = {
  runBy: /\b(npm|pnpm|yarn|bun)\b.* (t|test)\b|\b(jest|vitest|mocha|node --test)\b/i,
  async suiteIn(folder) {
    const manifest = await manifestOf(folder, firstOf(folder, "package.json"));
    const manager = packageManagerOf(folder, manifest);
    const { scripts = {} } = manifest;
    // `npm init` writes a script that only says that there is none.
    if (typeof scripts?.test === "string" && !/^\s*(echo\b[^&|;]*(&& exit \d)?|exit \d|true)?\s*$/.test(scripts.test)) {
      // `bun test` is Bun's own runner, and would pass the script by.
      const command = manager === "bun" ? "bun run test" : `${manager} test`;
      const recipe = testScripts(scripts);
      return { command: WATCHES.test(recipe) ? `CI=true ${command}` : command, from: "package.json", recipe };
    }
    const from = firstOf(folder, "bun.lock", "bun.lockb", "bunfig.toml");
    return from && hasTests(folder) ? { command: "bun test", from } : undefined;
  },
};

export const denoSuite: Ecosystem = {
  runBy: /\bdeno\W+(task )?test\b/i,
  async suiteIn(folder) {
    const from = firstOf(folder, "deno.json", "deno.jsonc");
    if (!from) return undefined;
    const { tasks } = await manifestOf(folder, from);
    if (tasks?.test) return { command: "deno task test", from, recipe: testScripts(tasks) };
    // A Node package may have the file only in order to publish to JSR.
    return hasTests(folder)
      ? { command: "deno test", from, isGuess: folder.paths.includes("package.json") }
      : undefined;
  },
};
