// Stack frames, as each language prints them, whatever the runner.
import { upTo } from "./runner.ts";

export interface Frame {
  path: string;
  line: string;
}

/** Each matches a line that is a frame and nothing else. */
const FRAMES = [
  // JavaScript, also behind Vitest's arrow and in TAP's diagnostics
  /^(?:at:? |❯ )?[^()]*(?:\([^()]*\) )?\(((?:file:\/\/|\w:|node:|ext:)?[^():]+):(\d+):\d+\)(?: \{)?$/,
  /^(?:at:?|❯) (?:async |\S+ (?=\.*\/))?"?((?:file:\/\/|\w:|node:|ext:)?[^():]+):(\d+):\d+"?(?: \{)?$/,
  // The JVM
  /^(?:at )?[\w$./<>@-]+\(([\w$]+\.\w+):(\d+)\)$/,
  // Python, Ruby, Perl and Bats
  /^File "([^"]+)", line (\d+)/,
  /^(?:# |from )?((?:\w:)?[^\s:][^:]*|<internal:[^>]+>):(\d+):in [`'][^']*'$/,
  /^at (\S+) line (\d+)\.$/,
  /^\(in test file (.+), line (\d+)\)$/,
  // A bare place, as in PHP, Go and rustc
  /^(?:# |#\d+ |--> )?((?:file:\/\/|node:|\w:)?(?:\/[^:()]+|[\w.][^\s:()]*))[:(](\d+)(?::\d+| \+0x\w+|\): .*)?$/,
];
/** Frames that name no place. */
const UNPLACED =
  /^(?:at .*(?:\((?:<anonymous>|native|index \d+)\)|:\d+:\d+\)?)(?: \{)?|(?:at )?[\w$./<>@-]+\((?:Native Method|Unknown Source)\)|\[\.\.\.\]|\.\.\. \d+ more)$/;
/** A compiler or C's `assert` puts the place before its message. */
const LEADING = /^(?:\w+: |\[ERROR\] )?((?:\w:)?(?:\/[^:]+|[\w.][^\s:]*)\.\w+)(?::\[?|\()(\d+)[:,]/;
const FOREIGN = /^(?:node:|ext:|<|\[|https?:)|(?:^|[\\/])(?:node_modules|site-packages|vendor|\.venv)[\\/]/;
const FOREIGN_CLASS =
  /^(?:at )?(?:java|jdk|sun|junit|kotlin|scala|org\.(?:junit|opentest4j|assertj|hamcrest|testng|mockito|gradle))\./;

function frameOn(text: string): Frame | undefined {
  for (const pattern of FRAMES) {
    const [, path, line] = pattern.exec(text) ?? [];
    if (path && /^(?:node|ext):|^<|\.[a-z]\w*$/i.test(path)) return { path, line: line! };
  }
}

export function isFrame(line: string): boolean {
  const text = line.trim();
  return UNPLACED.test(text) || frameOn(text) !== undefined;
}

/** The places that some lines name, without those in libraries. The innermost comes first. */
export function placesIn(lines: readonly string[]): Frame[] {
  const texts = lines.map((line) => line.trim()).filter((text) => !FOREIGN_CLASS.test(text));
  const frames = texts.flatMap((text): Frame[] => {
    const [, path, line] = LEADING.exec(text) ?? [];
    return [frameOn(text) ?? (path ? { path, line: line! } : [])].flat();
  });
  if (texts.some((text) => text.startsWith('File "'))) frames.reverse();
  return frames.filter(({ path }) => !FOREIGN.test(path));
}

/** The last of Python's tracebacks, with its error first. Other lines come back as they are. */
export function lastTraceback(lines: readonly string[]): string[] {
  const isFile = (line: string): boolean => line.startsWith('  File "');
  const last = lines.findLastIndex(isFile);
  const error = lines.findIndex((line, at) => at > last && /^\w/.test(line));
  if (last < 0 || error < 0) return [...lines];
  const start = lines.findLastIndex((line) => line.startsWith("Traceback (most recent call last)"));
  return [...upTo(lines.slice(error), /^[-=]{70}$/), ...lines.slice(start + 1).filter(isFile)];
}
