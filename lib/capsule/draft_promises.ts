// The checks that a draft writes for what reads as a promise.
import { oneLine, plainText } from "../../extract/markdown/inline.ts";
import { InputError } from "../errors.ts";
import { shorten } from "../words.ts";
import type { PinCandidate } from "./candidates.ts";
import { buildCheck } from "./checks.ts";
import type { ShellCommand } from "./checks/guard.ts";
import { excerptOf } from "./checks/keeps.ts";
import { quoted, type SkillPassage, skillPassagesOf } from "./duties/passages.ts";
import { inlineJson } from "./inline_json.ts";
import { holds } from "./judge.ts";
import { NUMBER_WORDS } from "./number_words.ts";
import type { CheckedPage } from "./page.ts";
import { kindsOf, type WrittenCheck } from "./schema.ts";
import { selfProof } from "./self_proof.ts";
import { readable } from "./wording.ts";

export interface DraftedPromise {
  says: string;
  checks: WrittenCheck[];
}

const CAP = new RegExp(
  String
    .raw`\b(at most|no more than|up to|max(?:imum)?(?: of| is|:)?|(?:cap|limit)(?:ped|ed)?(?: \w+)? (?:is|of|at|to)) ` +
    String.raw`(\d[\d,]*|${NUMBER_WORDS.join("|")}) ((?:[a-z]+ ){0,2}?[a-z]{2,}s)\b`,
  "i",
);

/** Whether a check holds on the page by one place alone, and can fail. */
async function isSound(written: WrittenCheck, page: CheckedPage): Promise<boolean> {
  const [kind] = kindsOf(written);
  try {
    const check = buildCheck(kind!, written, page.path);
    const outcome = await check.judge(page);
    return holds(outcome) && (outcome.support.length === 1 || kind === "limit") &&
      !(await selfProof(check, page)).survivor;
  } catch (error) {
    // Out of its place, a sentence may read as no text at all.
    if (error instanceof InputError) return false;
    throw error;
  }
}

async function firstSound(wordings: WrittenCheck[], page: CheckedPage): Promise<WrittenCheck[]> {
  for (const written of wordings) if (await isSound(written, page)) return [written];
  return [];
}

/** A check as it is and, in case its text stands twice or under a qualifier, narrowed to its heading or lead-in. */
function narrowings(written: WrittenCheck, { piece }: Pick<PinCandidate, "piece">): WrittenCheck[] {
  const { section, item } = piece.block;
  const titles = [section?.title, "keeps" in written ? undefined : item?.leadIn?.text];
  return [written, ...titles.flatMap((title) => title ? { ...written, section: readable(title) } : [])];
}

/** A `limit` also catches a second, larger cap elsewhere in the document. */
function limitsOf({ text }: SkillPassage): WrittenCheck[] {
  const [, , number, unit] = CAP.exec(readable(text)) ?? [];
  if (!number || /^(?:of|and|or|to|in|per|for|the)\b/i.test(unit!)) return [];
  const inDigits = /\d/.test(number);
  const max = inDigits ? Number(number.replaceAll(",", "")) : NUMBER_WORDS.indexOf(number.toLowerCase());
  return [{ limit: `([\\d,]+) ${unit}`, max }];
}

async function passageChecks(passage: SkillPassage, page: CheckedPage): Promise<WrittenCheck[]> {
  const keeps = excerptOf(passage, skillPassagesOf(page));
  if (passage.command) return await firstSound(narrowings({ keeps, in: "code" }, passage), page);
  const wordings = [{ keeps }, { states: oneLine(plainText(passage.text)) }];
  const checks = await firstSound(wordings.flatMap((each) => narrowings(each, passage)), page);
  return checks.length > 0 ? [...checks, ...await firstSound(limitsOf(passage), page)] : [];
}

function guardChecks(command: ShellCommand, page: CheckedPage): Promise<WrittenCheck[]> {
  const guard = { guard: command.text, within: command.within || undefined };
  const next = page.pieces.slice(page.pieces.indexOf(command.piece) + 1).find((piece) =>
    piece.place === "prose" && piece.statements[0]
  );
  const before = next &&
    readable(next.statements[0]!.text).replace(/^(?:step )?\d+\W+/i, "").split(" ").slice(0, 6).join(" ")
      .replace(/[.:,]$/, "");
  const wordings = [...before ? [{ ...guard, before }] : [], guard].flatMap((each) => narrowings(each, command));
  return firstSound(wordings, page);
}

/** A promise for a candidate. It has no checks where none holds by that place alone. */
export async function draftPromise(candidate: PinCandidate, page: CheckedPage): Promise<DraftedPromise> {
  const promise = (says: string, checks: WrittenCheck[]): DraftedPromise => ({ says: shorten(says, 60), checks });
  if ("guard" in candidate) return promise(`Guard: ${candidate.text}`, await guardChecks(candidate.guard, page));
  if ("setting" in candidate) {
    const checks = await firstSound([{ keeps: candidate.text, in: "frontmatter" }], page);
    return promise(`"${candidate.setting}" allows no more`, checks);
  }
  const { passage } = candidate;
  const says = passage.command ? `Command: ${passage.text}` : readable(quoted(passage)).replace(/\.$/, "");
  return promise(says, await passageChecks(passage, page));
}

/** A promise as two lines or so of a capsule. */
export function renderPromise(id: string, { says, checks }: DraftedPromise): string {
  const head = `    { "id": ${JSON.stringify(id)}, "says": ${JSON.stringify(says)}, "checks": [`;
  return `${head}\n${checks.map((check) => `      ${inlineJson(check)}`).join(",\n")} ] }`;
}
