import { CUSTOM_KIND, KINDS, type Requirement } from "../../extract/requirement.ts";
import { InputError } from "../../lib/errors.ts";
import { realPath, stat, writeAtomic } from "../../lib/system/files.ts";
import { count, listSome } from "../../lib/words.ts";
import { type Define, describe, someText } from "../command.ts";
import type { Io } from "../io.ts";

const ROWS_A_WRITE = 2000;

export const define: Define = (command, io) => {
  describe(
    command,
    "List what Markdown documents ask for: a table on a terminal, JSONL in a pipe",
    "lc extract ROADMAP.md",
    "lc extract docs/ --only task,ac -o scope.jsonl",
    "lc extract docs/ --against scope.jsonl",
  )
    .argument("[paths...]", "files, folders, globs, or - for standard input")
    .option("-o, --out <file>", "write JSONL to this file")
    .option("--force", "let --out replace a file")
    .option("--against <scope>", "print only what this scope lacks, and exit 1 if there is any")
    .option("--only <kinds>", `keep these kinds, separated by commas: ${KINDS.join(", ")}`)
    .option("--pattern <regex>", "also take lines that match; a (?<text>…) group is the claim", someText)
    .option("--kind <label>", "the kind of the rows that --pattern finds (default: custom)", someText)
    .option("--stats", "print the count of each kind on stderr")
    .option("--json", "print one object with all rows")
    .action(async (given, { force, against, pattern, kind, stats, json, ...options }) => {
      const paths = [...given, ...io.trailing];
      if (paths.length === 0) {
        throw new InputError("Expected a file, a folder, a glob or -", "lc extract ROADMAP.md");
      }
      if (kind && !pattern) {
        throw new InputError(
          "--kind labels the rows that --pattern finds",
          `To keep one kind: --only ${kind}`,
        );
      }
      const kinds = chooseKinds(options.only, pattern ? [...KINDS, kind ?? CUSTOM_KIND] : KINDS);
      const out = options.out === "-" ? undefined : options.out;
      if (out && !force && stat(out)?.isFile) {
        throw new InputError(`Cannot write "${out}": it already exists`, "Add --force to replace it");
      }
      const scope = against === undefined
        ? undefined
        : (await import("../../lib/requirements/read_scope.ts")).readScope(against);

      const { extractFiles } = await import("../../lib/requirements/extract_files.ts");
      const { requirements, files, warnings } = await extractFiles(paths, {
        pattern,
        kind,
        progress: io.progress,
      });
      if (out && files.some((file) => isSameFile(file, out))) {
        throw new InputError(`Cannot write "${out}": it is one of the documents`, "Name another file");
      }
      const wanted = (row: Requirement): boolean => kinds.includes(row.kind);
      const found = requirements.filter(wanted);
      const rows = scope
        ? (await import("../../lib/requirements/missing_from.ts")).missingFrom(scope.items, requirements)
          .filter(wanted)
        : found;
      warnings.push(...scope?.warnings ?? []);

      if (out) writeAtomic(out, toLines(rows));
      if (json) io.json({ requirements: rows, files, warnings });
      else if (!out) await print(rows, io);
      for (const warning of warnings) io.err(`warning: ${warning}`, "yellow");
      if (found.length === 0) {
        io.err(
          `Found no requirements in ${listSome(files) || `${listSome(paths)}: no Markdown files are there`}`,
        );
      } else if (scope) io.err(`${against} lacks ${rows.length} of ${count(found.length, "requirement")}`);
      if (out) io.err(`Wrote ${count(rows.length, "requirement")} to ${out}`);
      if (stats) io.err(statistics(rows, kinds, files.length));
      if (scope && rows.length > 0) io.exitCode = 1;
    });
};

function chooseKinds(only: string | undefined, known: readonly string[]): string[] {
  const chosen = only?.split(",").map((name) => {
    const kind = known.find((each) => each.toLowerCase() === name.trim().toLowerCase());
    if (kind) return kind;
    throw new InputError(
      `Cannot use --only: there is no kind "${name.trim()}"`,
      `Choose from ${known.join(", ")}`,
    );
  });
  return [...new Set(chosen ?? known)];
}

function isSameFile(one: string, other: string): boolean {
  return Boolean(stat(one)?.isFile && stat(other)?.isFile) &&
    realPath(one) === realPath(other);
}

function toLines(rows: Requirement[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

async function print(rows: Requirement[], io: Io): Promise<void> {
  if (io.outIsTerminal && rows.length > 0) {
    return io.out((await import("../requirement_table.ts")).requirementTable(rows, io.columns));
  }
  for (let at = 0; at < rows.length; at += ROWS_A_WRITE) io.raw(toLines(rows.slice(at, at + ROWS_A_WRITE)));
}

function statistics(rows: Requirement[], kinds: string[], files: number): string {
  const byKind = Map.groupBy(rows, ({ kind }) => kind);
  const counts = kinds.map((kind) => `  ${kind.padEnd(10)} ${byKind.get(kind)?.length ?? 0}`);
  return [`${count(rows.length, "requirement")} in ${count(files, "file")}`, ...counts].join("\n");
}
