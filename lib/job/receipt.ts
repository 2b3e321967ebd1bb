import { join } from "node:path";
import * as v from "npm:valibot@1.6.0";
import { InputError } from "../errors.ts";
import { NewerFormat, StoredFormat } from "../stored.ts";
import { exists, writeAtomic } from "../system/files.ts";
import { shortHash } from "../system/hash.ts";

/** `passed.json` says on what the gate last passed. It spares a question; it never stands in for a run. */
const ReceiptSchema = v.object({
  seal: v.string(),
  records: v.string(),
  tree: v.string(),
});
export type Receipt = v.InferOutput<typeof ReceiptSchema>;
const STORED = new StoredFormat(1, ReceiptSchema);

const RECEIPT = "passed.json";
const JUDGED_FILES = [
  "scope",
  "ledger",
  "seals",
  "verdicts",
  "proofs",
  "decisions",
  "claims",
  "bulletin",
  "messages",
]
  .map((name) => `${name}.jsonl`).concat("contract.jsonc");

/** A hash of all that the gate reads in a job folder. Any recorded step changes it. */
export function recordsHash(folder: string): string {
  const texts = JUDGED_FILES.map((name) => join(folder, name)).map((path) =>
    exists(path) ? Deno.readTextFileSync(path) : ""
  );
  return shortHash(texts.join("\0").replaceAll("\r", ""));
}

export function writeReceipt(folder: string, receipt: Receipt): void {
  STORED.write(join(folder, RECEIPT), receipt);
}

/** Empties the file, since git cannot merge its removal with another branch's pass. */
export function voidReceipt(folder: string): void {
  if (exists(join(folder, RECEIPT))) writeAtomic(join(folder, RECEIPT), "");
}

/** The gate's last pass, unless a step was recorded since. */
export function currentReceipt(folder: string): Receipt | undefined {
  try {
    const receipt = STORED.read(join(folder, RECEIPT));
    return receipt && receipt.records === recordsHash(folder) ? receipt : undefined;
  } catch (error) {
    if (error instanceof NewerFormat || !(error instanceof InputError)) throw error;
    return undefined; // Without a readable one, the gate simply has not passed.
  }
}
