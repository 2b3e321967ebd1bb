/** A section of a file such as `setup.cfg`, with its heading and all its lines. What precedes the first has no name. */
export interface IniSection {
  name: string;
  text: string;
}

export function iniSections(text: string): IniSection[] {
  return text.split(/^(?=\[[^\]\n]+\])/m).map((text) => ({
    name: /^\[([^\]\n]+)\]/.exec(text)?.[1]?.trim() ?? "",
    text,
  }));
}

/** The options of a section as Python's configparser reads them, where an indented line goes on with a value. */
export function iniOptions({ text }: IniSection): Record<string, string> {
  const lines = text.replace(/\r|(^|[ \t])[#;].*/gm, "");
  const options = lines.matchAll(/^([\w.-]+)[ \t]*[=:](.*(?:\n+[ \t].*)*)/gm);
  return Object.fromEntries(Array.from(options, ([, key, value]) => [key!, value!.trim()]));
}
