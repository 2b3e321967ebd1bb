import { join } from "node:path";
import * as v from "npm:valibot@1.6.0";
import { InputError } from "../errors.ts";
import { NewerFormat, StoredFormat } from "../stored.ts";
import { exists, writeAtomic } from "../system/files.ts";
import { shortHash } from "../system/hash.ts";

/** `passed.json` says on what the gate last passed. The hooks and the choice of a job go by it, and the gate never does. */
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

/** A hash of the records. Any step changes it, a challenge through its run in `proofs.jsonl`. */
export function recordsHash(folder: string): string {
  const texts = JUDGED_FILES.map((name) => join(folder, name)).map((path) =>
    exists(path) ? Deno.readTextFileSync(path) : ""
  );
  return shortHash(texts.join("\0").replaceAll("\r", ""));
}

export function writeReceipt(folder: string, receipt: Receipt): void {
  STORED.write(join(folder, RECEIPT), receipt);
}

/** Empties a note such as the receipt, since git could not merge its removal with another branch's new one. */
export function withdraw(path: string): void {
  if (exists(path)) writeAtomic(path, "");
}

/** A note that is about the records as they are now. One that was withdrawn, or garbled by a merge, is none. */
export function ifCurrent<T extends { records: string }>(folder: string, read: () => T | undefined): T | undefined {
  try {
    const note = read();
    return note && note.records === recordsHash(folder) ? note : undefined;
  } catch (error) {
    if (error instanceof NewerFormat || !(error instanceof InputError)) throw error;
    return undefined;
  }
}

export function voidReceipt(folder: string): void {
  withdraw(join(folder, RECEIPT));
}

/** The gate's last pass, unless a step was recorded since. */
export function currentReceipt(folder: string): Receipt | undefined {
  return ifCurrent(folder, () => STORED.read(join(folder, RECEIPT)));
}
