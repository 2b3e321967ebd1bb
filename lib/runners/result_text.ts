/** Whether a text is JUnit XML or TAP, and not some other file that lies beside them. */
export function isResultText(text: string): boolean {
  return /^\s*</.test(text)
    ? /<testsuites?(?:[\s>/]|$)/.test(text)
    : /^(?:TAP version \d|1\.\.\d+\b|(?:not )?ok \d|<testsuites?[\s>])/m.test(text);
}
