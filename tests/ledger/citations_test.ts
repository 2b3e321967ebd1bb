import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { CitationResolver } from "../../lib/ledger/resolver.ts";
import { projectTest } from "../support/project.ts";

const RESOLVE = [
  ...["", ":3", ":1-3", ":3:70", ":1,2-3", "#L3", "#L1-L3", ":2 (the sum)", " [new]"],
  ...["::test_add", "::TestCart::test_add", "::test_add[1-2]"],
].map((rest) => `src/cart.py${rest}`).concat(
  [
    "src",
    "src\\cart.py:1",
    "./src/cart.py",
    "copy (1)",
    "copy (1):2 (UTF-16)",
    "https://example.invalid/a:0",
  ],
);

const REFUSED = {
  "": "it is blank",
  "src/absent.py": "there is no such path",
  ":3": "there is no such path",
  "../home": "it lies outside the root",
  "way-out": "it lies outside the root",
  "src:1": "a folder has no lines",
  "src::test_add": "a folder has no tests",
  "src/cart.py:0": "lines start at 1",
  "src/cart.py:3-2": "the range is reversed",
  "src/cart.py:1,3-2": "the range is reversed",
  "src/cart.py:4": "the file has 3 lines",
  "src/cart.py:1,4": "the file has 3 lines",
  "src/cart.py#L2-L4": "the file has 3 lines",
  "copy (1):3": "the file has 2 lines",
  "src/cart.py::test_a": '"test_a" is not in the file',
  "src/cart.py:add": "what follows src/cart.py is no line, range or test",
};

projectTest("each form of citation resolves, or is refused with its cause", (p) => {
  p.write("src/cart.py", "class TestCart:\r\n  def test_add(self):\r\n    pass");
  p.write("copy (1)", Buffer.from("\ufeffone\ntwo\n", "utf16le"));
  Deno.symlinkSync(p.path("../home"), p.path("way-out"));
  const resolver = new CitationResolver(p.root);
  for (const text of [...RESOLVE, p.path("src/cart.py:1"), ...Object.keys(REFUSED)]) {
    assert.equal(resolver.problemWith(text), REFUSED[text], text);
  }
});
