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

/** `:3`, `:3-9`, `:3:7`, `:3,7-9`, `#L3` or `#L3-L9`. */
const LINES = /(?::(\d+):\d+|(?::|#(?=L))(L?\d+(?:[-–]L?\d+)?(?:, ?\d+(?:[-–]\d+)?){0,99}))$/;

/** The span that holds every range of a list; or a reversed one, which the resolver then refuses. */
function spanOf(list: string): { from: number; to: number } {
  const single = Number(list);
  if (!Number.isNaN(single)) return { from: single, to: single };
  const ranges = list.split(",").map((range) => {
    const [from = 0, to = from] = range.match(/\d+/g)!.map(Number);
    return { from, to };
  });
  return ranges.find(({ from, to }) => to < from) ??
    ranges.reduce((a, b) => ({ from: Math.min(a.from, b.from), to: Math.max(a.to, b.to) }));
}

function read(text: string): Citation {
  const names = text.split("::");
  const place = names.shift()!;
  const lines = LINES.exec(place);
  const path = place.slice(0, lines?.index).replaceAll("\\", "/");
  return lines ? { path, names, lines: spanOf(lines[1] ?? lines[2]!) } : { path, names };
}

/** The ways to read a citation, the likeliest first: brackets at the end may be a remark, or part of a name. */
export function readingsOf(text: string): [Citation, ...Citation[]] {
  const opening = text.endsWith(")") ? " (" : text.endsWith("]") ? " [" : undefined;
  if (!opening || text.indexOf(opening) <= 0) return [read(text)];
  const upTo = (end: number): Citation => read(text.slice(0, end).trimEnd());
  return [upTo(text.indexOf(opening)), upTo(text.lastIndexOf(opening)), read(text)];
}

export function citedPath(text: string): string {
  return readingsOf(text)[0].path.replace(/^\.\//, "");
}
