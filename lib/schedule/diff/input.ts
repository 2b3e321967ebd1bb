import { basename, dirname, extname, join } from "node:path";
import { InputError } from "../../errors.ts";
import { exists, readText, stat } from "../../system/files.ts";
import type { ScannerFormat } from "../choices.ts";
import { parseJson } from "../formats/json.ts";
import { readPrintedRun, readVerdicts } from "../formats/lc_report.ts";
import { readReport } from "../formats/read.ts";
import { FINDINGS_FILE, readRun, RUN_FILE, runFolders, type StoredRun } from "../runs.ts";
import type { Scan } from "../scan.ts";

export type ReportKind = ScannerFormat | "verdicts" | "printed run";

export interface Report {
  name: string;
  text: string;
  kind?: ReportKind;
}

/** One side of a comparison. */
export type DiffInput = Report | { run: StoredRun };

const BY_EXTENSION: Record<string, ScannerFormat> = { ".sarif": "sarif", ".xml": "junit" };

export function openDiffInput(path: string, format?: ScannerFormat): DiffInput {
  const folder = runFolderAt(path);
  if (folder === undefined) {
    const text = readText(path);
    return { name: path, text, kind: format ?? BY_EXTENSION[extname(path).toLowerCase()] ?? sniff(text) };
  }
  const run = readRun(folder);
  if (run.status !== "failed") return { run };
  throw new InputError(`${path}: the run failed, so it says nothing about what is fixed: ${run.reason}`);
}

/** A run goes by its folder, a file in it, or, if it is the newest, its schedule's folder or `latest`. */
function runFolderAt(path: string): string | undefined {
  const [folder, file] = [dirname(path), basename(path)];
  if (stat(path)?.isDirectory) return runFolders(path).at(-1) ?? path;
  if (file === "latest") return runFolders(folder).at(-1);
  const isPart = [RUN_FILE, FINDINGS_FILE].includes(file);
  return isPart && exists(join(folder, RUN_FILE)) && exists(join(folder, FINDINGS_FILE)) ? folder : undefined;
}

/** An empty file has no kind of its own. */
function sniff(text: string): ReportKind | undefined {
  const start = text.trimStart();
  if (!start) return undefined;
  if (!start.startsWith("{")) {
    return /^\s*<(?:\?xml|testsuite)/m.test(start.slice(0, 4096)) ? "junit" : "lines";
  }
  if (/"runs"\s*:\s*[[n]/.test(text) && /"version"\s*:\s*"2\.|"driver"\s*:/.test(text)) return "sarif";
  if (/"findings"\s*:\s*\[|"stale"\s*:/.test(text) && /"passed"\s*:/.test(text)) return "verdicts";
  return /"persisting"\s*:\s*\[/.test(text) ? "printed run" : "jsonl";
}

export async function readAs(kind: ReportKind, text: string, name: string, root: string): Promise<Scan> {
  if (kind === "verdicts") return readVerdicts(parseJson(text, name), name);
  if (kind === "printed run") return readPrintedRun(parseJson(text, name), name);
  return await readReport(kind, text, name, root);
}
