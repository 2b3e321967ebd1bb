/** A place that a verdict points at. */
export interface Citation {
  path: string;
  lines?: { from: number; to: number };
  /** The parts of `file::Class::test`. */
  names: string[];
}

export function isUrl(text: string): boolean {
  return /^https?:\/\/\S/i.test(text);
}

function withoutRemark(text: string): string {
  const opening = text.endsWith(")") ? text.indexOf(" (") : text.endsWith("]") ? text.indexOf(" [") : -1;
  return opening > 0 ? text.slice(0, opening).trimEnd() : text;
}

function read(text: string): Citation {
  const [place = "", ...names] = text.split("::");
  const lines = /(?::(\d+)(?:[-–](\d+)|:\d+)?|#L(\d+)(?:-L?(\d+))?)$/.exec(place);
  const path = place.slice(0, lines?.index).replaceAll("\\", "/");
  if (!lines) return { path, names };
  const from = Number(lines[1] ?? lines[3]);
  return { path, names, lines: { from, to: Number(lines[2] ?? lines[4] ?? from) } };
}

/** The ways to read a citation, the likeliest first: brackets at the end may be a remark, or part of a name. */
export function readingsOf(text: string): [Citation, ...Citation[]] {
  const bare = withoutRemark(text);
  return bare === text ? [read(text)] : [read(bare), read(text)];
}

export function citedPath(text: string): string {
  return readingsOf(text)[0].path.replace(/^\.\//, "");
}
