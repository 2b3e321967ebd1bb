import { argumentsOf, at, type Code, nameOf, receiverOf } from "../code/syntax/code.ts";
import { literal } from "../code/syntax/literals.ts";
import { isConstructor } from "./values.ts";

const SAME_ELEMENTS = /^(iter|into_iter|copied|cloned|items|entrySet|stream|to_vec|clone)$/;

/** What a loop over the code would yield, where that is written out. */
export function elementsOf(code: Code): Code[] | undefined {
  if (code.kind === "list" || code.kind === "pair") return code.parts;
  if (code.kind !== "call") return undefined;
  const [receiver, args] = [receiverOf(code), argumentsOf(code)];
  const source = args[0] ?? receiver;
  const row = (parts: Code[]) => at(parts.at(-1)!, { kind: "list", parts });
  if (/^(entries|enumerate)$/.test(code.name)) {
    return source &&
      elementsOf(source)?.map((item, n) => item.kind === "pair" ? item : row([at(item, literal(n)), item]));
  }
  if (code.name === "indices" || (code.name === "range" && nameOf(source) === "len")) {
    const counted = code.name === "range" ? source!.parts[1] : source;
    return counted && elementsOf(counted)?.map((item, n) => at(item, literal(n)));
  }
  if (code.name === "zip") {
    const columns = [receiver ?? [], args].flat().map((column) => elementsOf(column) ?? []);
    return columns[0]?.map((_, n) => row(columns.flatMap((column) => column[n] ?? [])));
  }
  if (receiver && SAME_ELEMENTS.test(code.name)) return elementsOf(receiver);
  if (!isConstructor(code)) return undefined;
  if (code.name === "of" && /Map$/.test(nameOf(receiver))) {
    return args.flatMap((key, n) =>
      n % 2 === 0 && args[n + 1] ? at(key, { kind: "pair", parts: [key, args[n + 1]!] }) : []
    );
  }
  const wrapsOne = args.length === 1 && !/^(of|asList|vec|param|arguments)$/.test(code.name);
  return wrapsOne ? elementsOf(args[0]!) : args;
}
