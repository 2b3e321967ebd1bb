import { readChange } from "./change.ts";
import { askDeeply } from "./deep.ts";
import { findFittedCode } from "./fitted_code.ts";
import { askIfHollow } from "./hollow.ts";
import type { Answer, Inquiry } from "./inquiry.ts";

/** Question 4: is the job's new code fitted to its tests, and would they notice if it broke? */
export async function askQuestionFour(inquiry: Inquiry): Promise<Answer> {
  const answer: Answer = { findings: [], warnings: [], exceptions: [] };
  if (inquiry.subjects.length === 0) return answer;

  const change = await readChange(inquiry);
  const fitted = findFittedCode(inquiry, change);
  answer.findings.push(...fitted.findings);
  answer.warnings.push(...change.warnings, ...fitted.warnings);

  for (const subject of inquiry.subjects.filter(({ redWasLoadError }) => redWasLoadError)) {
    const result = await askIfHollow(inquiry, change, subject);
    if (!result) continue;
    if ("kind" in result) answer.exceptions.push(result);
    else answer.findings.push(result);
  }

  if (inquiry.faultsPerItem > 0) {
    // A test that misses an empty function would miss every smaller fault too.
    const hollow = new Set(answer.findings.filter(({ code }) => code === "hollow-test").map(({ id }) => id));
    const deep = await askDeeply(inquiry, change, inquiry.subjects.filter(({ id }) => !hollow.has(id)));
    answer.findings.push(...deep.findings);
    answer.warnings.push(...deep.warnings);
  }
  return answer;
}
