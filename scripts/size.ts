import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const read = (name: string): Buffer => readFileSync(`pkg-js/dist/${name}`);

/** A table of gzipped sizes. Throws when one is over its budget. */
export function checkSizes(): string {
  const core = read("core.wasm");
  const files: [name: string, content: Buffer | string, budget?: number][] = [
    ["`gpucost/core.wasm`, with the catalog", core, 200_000],
    ["The elements' own code, with Lit", read("elements.js").toString().replace(core.toString("base64"), ""), 40_000],
    ["`gpucost/elements`, with the module inlined", read("elements.js")],
    ["`gpucost`, with the module inlined", read("index.js")],
    ["`gpucost/import`, with its module inlined", read("import.js")],
  ];
  const bytes = (count?: number): string => count?.toLocaleString("en-US") ?? "";
  const rows = files.map(([name, content, budget]) => {
    const size = gzipSync(content).length;
    if (budget && size > budget)
      throw new Error(`${name} is ${bytes(size)} bytes gzipped, over its budget of ${bytes(budget)}`);
    return `| ${name} | ${bytes(size)} | ${bytes(budget)} |`;
  });
  return ["| File | Bytes, gzipped | Budget |", "| --- | ---: | ---: |", ...rows].join("\n");
}
