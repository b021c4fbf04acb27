import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { inlined } from "./inlined.js";

const read = (name: string): Buffer => readFileSync(`pkg-js/dist/${name}`);

/** A table of gzipped sizes. Throws when one is over its limit, which is an alarm for growth that nobody meant. */
export function checkSizes(): string {
  const core = read("core.wasm");
  const ownCode = read("elements.js").toString().replace(inlined(core), "");
  const files: [name: string, contents: (Buffer | string)[], limit?: number][] = [
    ["`gpucost/core.wasm`, with the catalog", [core], 740_000],
    ["The elements' own code, with Lit", [ownCode], 126_000],
    ["`gpucost/elements`, with the module inlined", [read("elements.js")]],
    ["`gpucost/elements/quote` and its module", [read("elements-quote.js"), read("quote.wasm")], 270_000],
    ["`gpucost/elements/compare` and its module", [read("elements-compare.js"), read("compare.wasm")], 490_000],
    ["`gpucost/loader`", [read("loader.js")], 5000],
    ["`frame.html` and its script, with the module inlined", [read("frame.html"), read("frame.js")]],
    ["`gpucost`, with the module inlined", [read("index.js")]],
    ["`gpucost/quote`, with its module inlined", [read("quote.js")], 330_000],
    ["`gpucost/compare`, with its module inlined", [read("compare.js")], 480_000],
    ["`gpucost/import`, with its module inlined", [read("import.js")]],
    ["`gpucost/workbook`, with its module inlined", [read("workbook.js")]],
  ];
  const bytes = (count?: number): string => count?.toLocaleString("en-US") ?? "";
  const rows = files.map(([name, contents, limit]) => {
    const size = contents.reduce((sum, content) => sum + gzipSync(content).length, 0);
    if (limit && size > limit)
      throw new Error(`${name} is ${bytes(size)} bytes gzipped, over its limit of ${bytes(limit)}`);
    return `| ${name} | ${bytes(size)} | ${bytes(limit)} |`;
  });
  return ["| File | Bytes, gzipped | Limit |", "| --- | ---: | ---: |", ...rows].join("\n");
}
