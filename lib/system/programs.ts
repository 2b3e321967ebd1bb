import { delimiter, dirname, join } from "node:path";
import { InputError, messageOf } from "../errors.ts";
import { stat } from "./files.ts";

const DEFAULT_PATH = "/usr/local/bin:/usr/bin:/bin";

/** Set inside git hooks, where they would point every child at the user's repository and index. */
const GIT_REDIRECTS = [
  "GIT_DIR",
  "GIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_OBJECT_DIRECTORY",
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_QUARANTINE_PATH",
  "GIT_COMMON_DIR",
  "GIT_PREFIX",
];

/** The environment that a child starts with. */
export function childEnvironment(extra: Record<string, string> = {}): Record<string, string> {
  const environment: Record<string, string> = Deno.env.toObject();
  if (Deno.build.os !== "windows") environment.PATH ||= DEFAULT_PATH;
  for (const name of GIT_REDIRECTS) delete environment[name];
  return { ...environment, ...extra };
}

/** The full path of a program on `PATH`. */
export function findProgram(name: string): string | undefined {
  const file = Deno.build.os === "windows" ? `${name}.exe` : name;
  return (Deno.env.get("PATH") || DEFAULT_PATH).split(delimiter).filter(Boolean)
    .map((folder) => join(folder, file))
    .find((path) => {
      const info = stat(path);
      return info?.isFile && (Deno.build.os === "windows" || ((info.mode ?? 0) & 0o111) !== 0);
    });
}

/** The argument vector that runs a shell line. */
export function shellArgv(line: string): string[] {
  if (Deno.build.os !== "windows") return ["/bin/sh", "-c", line];
  const git = findProgram("git");
  const sh = findProgram("sh") ?? (git && join(dirname(git), "../bin/sh.exe"));
  return sh && stat(sh) ? [sh, "-c", line] : ["cmd", "/d", "/s", "/c", line];
}

export interface ToolOptions {
  cwd?: string;
  env?: Record<string, string>;
  stdin?: string | Uint8Array;
}

export interface ToolResult {
  exit: number;
  bytes: Uint8Array;
  stdout: string;
  stderr: string;
}

/** Runs a trusted helper such as git or crontab to its end. A user's command goes through `runCommand`. */
export async function runTool(name: string, args: string[], options: ToolOptions = {}): Promise<ToolResult> {
  const program = findProgram(name);
  if (!program) throw new InputError(`Cannot find "${name}" on PATH`, `Install ${name}`);
  let child: Deno.ChildProcess;
  try {
    child = new Deno.Command(program, {
      args,
      cwd: options.cwd,
      clearEnv: true,
      env: childEnvironment(options.env),
      stdin: options.stdin === undefined ? "null" : "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  } catch (error) {
    throw new InputError(`Cannot start "${name}": ${messageOf(error)}`);
  }
  const [{ code, stdout, stderr }] = await Promise.all([
    child.output(),
    options.stdin === undefined ? undefined : feed(child, options.stdin),
  ]);
  const decoder = new TextDecoder();
  return { exit: code, bytes: stdout, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Writes a child's whole input. A child that stops reading early is judged by its exit code. */
export async function feed(child: Deno.ChildProcess, input: string | Uint8Array): Promise<void> {
  const writer = child.stdin.getWriter();
  const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
  await writer.write(bytes).then(() => writer.close()).catch(() => {});
}
