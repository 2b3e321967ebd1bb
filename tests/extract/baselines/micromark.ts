// One plain micromark parse of each Markdown file below a folder: no extensions, and no HTML.
import { parse, postprocess, preprocess } from "npm:micromark@4.0.3";

function parseAll(folder) {
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    const path = `${folder}/${name}`;
    if (isDirectory) parseAll(path);
    else if (name.endsWith(".md")) {
      postprocess(parse().document().write(preprocess()(Deno.readTextFileSync(path), undefined, true)));
    }
  }
}

parseAll(Deno.args[0]);
