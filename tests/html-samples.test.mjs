// Every `html` and `html live` sample with a widget runs in a browser. packaging.test.mjs runs the other samples.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { after, test } from "node:test";
import { serve } from "./support/browser.mjs";
import { awaitResults, fencesOf, writtenPages } from "./support/manual.mjs";
import { script, visit } from "./support/pages.mjs";

const WIDGET = /<gpucost-(?!value)/;
const HEAD =
  '<!doctype html><html lang="en"><meta charset="utf-8"><title>Sample</title><link rel="icon" href="data:,">';

let shown = "";
// A sample may load the package's files from any folder, and a file of examples/ by its path.
const server = await serve((url) => {
  const isFile = (path) => statSync(path, { throwIfNoEntry: false })?.isFile();
  const file = [`pkg-js/dist/${basename(url)}`, `examples${url.replace(/^\/examples/, "")}`].find(isFile);
  return url === "/" ? HEAD + shown : file && readFileSync(file);
});
after(() => server.stop());

for (const path of writtenPages) {
  const samples = fencesOf(path).filter(({ language, code }) => language === "html" && WIDGET.test(code));
  for (const [index, { code }] of samples.entries())
    test(`${path}, sample ${index + 1}`, async () => {
      shown = /<script[^>]* src=/.test(code) ? code : script() + code;
      const page = await visit(server.address);
      await awaitResults(page);
      assert.deepEqual([page.logged, await page.locator("[stale]").count()], [[], 0], code);
    });
}
