import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { CitationResolver } from "../../lib/ledger/resolver.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { projectTest } from "../support/project.ts";

projectTest("a range resolves exactly where it lies inside the file", async (p) => {
  p.write("a b/ten (1).txt", "line\n".repeat(10));
  const resolver = new CitationResolver(p.root);
  const line = fc.nat(13);
  const forms = fc.constantFrom(":A-B", "#LA-LB", ":A-B (a remark)", ":5,A-B");
  await fc.assert(
    fc.property(line, line, forms, (from, to, form) => {
      const problem = resolver.problemWith(`a b/ten (1).txt${form.replace("A", from).replace("B", to)}`);
      assert.equal(problem === undefined, 1 <= from && from <= to && to <= 10);
    }),
    fuzzing(300),
  );
});

projectTest("no text resolves to a file that is not there, and none throws", async (p) => {
  const resolver = new CitationResolver(p.root);
  const piece = fc.constantFrom(":", "::", "#L", "-", ",", " (", ")", " [", "]", "\\", "/", "\0", "7", "x");
  const rest = fc.array(fc.oneof(piece, fc.string({ unit: "binary", maxLength: 3 })));
  await fc.assert(
    fc.property(
      rest,
      (pieces) => typeof resolver.problemWith(`absent${pieces.join("")}`.replaceAll(".", "")) === "string",
    ),
    fuzzing(500),
  );
});
