// Earlier releases' answers. One may change only to correct a wrong result: see `npm run frozen`.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import * as gpucost from "gpucost";
import { readPrices } from "gpucost/import";
import { shortfalls } from "./frozen/essentials.mjs";
import { brokenPromises, describe, sampleFolders } from "./frozen/sample.mjs";
import { openBuild } from "./support/answers/builds.mjs";
import { answerWith } from "./support/answers/package.mjs";
import { run, targetDirectory } from "./support/helpers.mjs";

function assertKept(folder, answerAll) {
  const broken = brokenPromises(folder, answerAll);
  assert.equal(broken.length, 0, describe(broken));
}

for (const folder of sampleFolders()) {
  test(`${folder} holds in WebAssembly`, () => {
    assertKept(folder, (calls) => calls.map((call) => answerWith({ ...gpucost, readPrices }, call)));
  });

  test(`${folder} holds natively`, () => {
    run("cargo", ["build", "--quiet", "--locked", "--package", "gpucost-tools", "--bin", "call"]);
    assertKept(folder, openBuild(join(targetDirectory, "debug/call")).answerAll);
  });
}

test("an answer may gain keys and warnings, and may lose or change nothing", () => {
  const result = { total: "1.00", nodes: [1], warnings: { atLeast: ["a"] } };
  const faultsWith = (change) => shortfalls({ result }, { result: { ...result, ...change } }).length;
  assert.equal(faultsWith({ added: 1, warnings: { atLeast: ["a", "b"] } }), 0);
  for (const change of [{ total: "1.0" }, { total: undefined }, { nodes: [1, 2] }, { warnings: { atLeast: ["b"] } }])
    assert.equal(faultsWith(change), 1);
  assert.equal(shortfalls({ result }, { issues: { atLeast: ["limit at "] } }).length, 1);
});
