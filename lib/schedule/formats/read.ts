// This folder reads the findings in what a scanner prints: plain lines, JSONL, SARIF or JUnit XML.
import type { ScannerFormat } from "../choices.ts";
import type { Scan } from "../scan.ts";

type Reader = (text: string, name: string, root: string) => Scan;

const READERS: Record<ScannerFormat, () => Promise<Reader>> = {
  lines: async () => (await import("./lines.ts")).readLines,
  jsonl: async () => (await import("./jsonl.ts")).readJsonl,
  sarif: async () => (await import("./sarif.ts")).readSarif,
  junit: async () => (await import("./junit.ts")).readJunit,
};

/** Reads a scanner's report on the project at `root`, or throws an `InputError` that calls it `name`. */
export async function readReport(format: ScannerFormat, text: string, name: string, root: string): Promise<Scan> {
  return (await READERS[format]())(text, name, root);
}
