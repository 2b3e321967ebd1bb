import { CUSTOM_KIND, KINDS, type Requirement, type UnreadText } from "../../extract/requirement.ts";
import { InputError } from "../../lib/errors.ts";
import type { Extraction } from "../../lib/requirements/extract_files.ts";
import type { ScopeItem } from "../../lib/requirements/missing_from.ts";
import type { SectionAt } from "../../lib/requirements/untouched.ts";
import { realPath, stat, writeAtomic } from "../../lib/system/files.ts";
import { toJsonl } from "../../lib/system/records.ts";
import { count, listSome } from "../../lib/words.ts";
import { type Define, describe, someText } from "../command.ts";
import type { Io } from "../io.ts";
import { printWarnings } from "../step_output.ts";

const ROWS_A_WRITE = 2000;

export const define: Define = (command, io) => {
  describe(command, {
    examples: [
      "lc extract ROADMAP.md",
      "lc extract docs/ --only task,ac -o scope.jsonl",
      "lc extract docs/ --against scope.jsonl",
      "lc extract PLAN.md --unread",
    ],
    summary: "List what Markdown documents ask for",
    details: "It finds tasks, ids, acceptance criteria and rules, and keeps the author's words. A terminal gets a " +
      "table, in which a question mark means low confidence. A pipe or --out gets JSONL, which `lc init " +
      "--from` takes as a job's list of items, its scope.",
  })
    .argument("[paths...]", "files, folders, globs, or - for standard input; folders and globs skip what git ignores")
    .option("-o, --out <file>", "write JSONL to this file")
    .option("--force", "let --out replace a file that exists")
    .option(
      "--against <scope>",
      "print only the requirements that this JSONL file of {id, claim} rows lacks, and exit 1 if there are " +
        "any. A paraphrase does not match",
    )
    .option("--unread", "print the passages in which no requirement was found, instead of the requirements")
    .option("--only <kinds>", `keep these kinds, separated by commas: ${KINDS.join(", ")}`)
    .option(
      "--pattern <regex>",
      "also take the lines that match; a (?<text>…) group is the claim, and a (?<id>…) group its id",
      someText,
    )
    .option("--kind <label>", "the kind of the rows that --pattern finds (default: custom)", someText)
    .option("--stats", "print the count of each kind on stderr")
    .option("--json", "print one JSON object with the requirements, unread passages and warnings")
    .action(async (given, { force, against, pattern, kind, stats, json, unread: showsUnread, ...options }) => {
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
      if (showsUnread && (against !== undefined || options.out !== undefined)) {
        throw new InputError(
          `--unread prints passages, and ${against === undefined ? "--out" : "--against"} is about rows`,
          "Run the two apart",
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

      const { extractFiles, withoutText } = await import("../../lib/requirements/extract_files.ts");
      const unreadText = showsUnread || scope !== undefined;
      const extraction = await extractFiles(paths, { pattern, kind, unreadText, progress: io.progress });
      const { requirements, files, warnings } = extraction;
      const unread = scope ? extraction.unread.map(withoutText) : extraction.unread;
      if (out && files.some((file) => isSameFile(file, out))) {
        throw new InputError(`Cannot write "${out}": it is one of the documents`, "Name another file");
      }
      const wanted = (row: Requirement): boolean => kinds.includes(row.kind);
      const found = requirements.filter(wanted);
      const { missing, untouched } = scope ? await compare(scope.items, extraction) : {};
      const rows = missing?.filter(wanted) ?? found;
      warnings.push(...scope?.warnings ?? []);

      if (out) writeAtomic(out, toJsonl(rows));
      if (json) io.json({ requirements: rows, unread, untouched, files, warnings });
      else if (showsUnread) await printUnread(unread, io);
      else if (!out) await print(rows, io);
      printWarnings(warnings, io);
      if (found.length === 0) {
        const where = listSome(files) || `${listSome(paths)}: no Markdown files are there`;
        io.err(
          `Found no requirements in ${where}${unread.length > 0 && !showsUnread ? "; --unread shows the text" : ""}`,
        );
      } else if (scope) io.err(`${against} lacks ${rows.length} of ${count(found.length, "requirement")}`);
      if (untouched?.length) {
        io.err(`${against} takes nothing from ${count(untouched.length, "section")}:`);
        for (const { src, section } of untouched) io.err(`  ${src}  ${section || "(before the first heading)"}`);
      }
      if (out) io.err(`Wrote ${count(rows.length, "requirement")} to ${out}`);
      if (stats) io.err(statistics(rows, kinds, files.length));
      if (scope && rows.length > 0) io.exitCode = 1;
    });
};

async function compare(
  scope: ScopeItem[],
  extraction: Extraction,
): Promise<{ missing?: Requirement[]; untouched?: SectionAt[] }> {
  const { missingFrom } = await import("../../lib/requirements/missing_from.ts");
  const { untouchedSections } = await import("../../lib/requirements/untouched.ts");
  const missing = missingFrom(scope, extraction.requirements);
  return { missing, untouched: untouchedSections(scope, extraction, missing) };
}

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

async function print(rows: Requirement[], io: Io): Promise<void> {
  if (io.outIsTerminal && rows.length > 0) {
    return io.out((await import("../requirement_table.ts")).requirementTable(rows, io.columns));
  }
  for (let at = 0; at < rows.length; at += ROWS_A_WRITE) io.raw(toJsonl(rows.slice(at, at + ROWS_A_WRITE)));
}

async function printUnread(unread: UnreadText[], io: Io): Promise<void> {
  if (unread.length === 0) io.err("Every passage is part of a row");
  else if (io.outIsTerminal) io.out((await import("../requirement_table.ts")).unreadListing(unread));
  else io.raw(toJsonl(unread));
}

function statistics(rows: Requirement[], kinds: string[], files: number): string {
  const byKind = Map.groupBy(rows, ({ kind }) => kind);
  const counts = kinds.map((kind) => `  ${kind.padEnd(10)} ${byKind.get(kind)?.length ?? 0}`);
  return [`${count(rows.length, "requirement")} in ${count(files, "file")}`, ...counts].join("\n");
}
