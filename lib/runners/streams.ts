import { stripEscapes } from "../words.ts";
import { goEvent } from "./go.ts";

/** The lines that one program printed, out of several that share the output. */
export interface Stream {
  /** The name that a workspace tool gave it. */
  label?: string;
  /** Where it ran, if the label tells. */
  folder?: string;
  lines: string[];
}

/** pnpm announces `FOLDER SCRIPT$ command`, then puts `FOLDER SCRIPT: ` before each line. */
const PNPM_START = /^([^\s:$][^:$]*) ([\w:.-]+)\$ /;
const PNPM_LINE = /^([^\s:][^:]* [\w:.-]+):(?: |$)/;
/** `[name] ` of concurrently and Yarn, `package:task: ` of Turborepo, and `service-1 | ` of Docker Compose. */
const LABELLED =
  /^(?:\[(?!(?:INFO|WARN|WARNING|ERROR|DEBUG|gw\d+)\])([\w@/.:-]+)\]:?|([\w@/.-]+:[a-z][\w:-]*):|([\w.-]+[-_]\d+) +\|)(?: |$)/;
const LINE_END = /\r\n|[\r\n\u2028\u2029]/;

export function splitLines(output: string): string[] {
  return stripEscapes(output).replace(/^\ufeff/, "").split(LINE_END).map((line) => line.trimEnd());
}

export function withoutLabel(line: string): string {
  return line.replace(LABELLED, "");
}

/** Untangles prefixed lines. A prefix counts only where `isRun` knows what follows it for a test run. */
export function splitStreams(lines: readonly string[], isRun: (lines: string[]) => boolean): Stream[] {
  const folders = new Map<string, string>();
  const streams = new Map<string, Stream>();
  const owners = lines.map((line) => {
    const [, folder, script] = PNPM_START.exec(line) ?? [];
    if (folder) folders.set(`${folder} ${script}`, folder);
    const owned: OwnedLine | undefined = goEvent(line) ?? unprefix(line, folders);
    if (!owned) return undefined;
    const stream = streams.get(owned.key) ?? { label: owned.label, folder: owned.folder, lines: [] };
    streams.set(owned.key, stream);
    stream.lines.push(owned.text);
    return stream;
  });
  const runs = new Set(
    [...streams.values()].filter(({ folder, lines }) => folder !== undefined || isRun(lines)),
  );
  return [{ lines: lines.filter((_, at) => !runs.has(owners[at]!)) }, ...runs];
}

interface OwnedLine extends Omit<Stream, "lines"> {
  key: string;
  text: string;
}

function unprefix(line: string, folders: ReadonlyMap<string, string>): OwnedLine | undefined {
  const [prefix, key] = PNPM_LINE.exec(line) ?? [];
  if (key && folders.has(key)) return { key, folder: folders.get(key), text: line.slice(prefix!.length) };
  const match = LABELLED.exec(line);
  const label = match?.[1] ?? match?.[2] ?? match?.[3];
  return label ? { key: label, label, text: line.slice(match![0].length) } : undefined;
}
