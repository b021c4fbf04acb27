// The package in a developer's own tests. Jest runs the files of tests/simulated-dom, with no set-up.
import assert from "node:assert/strict";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { run, scratch } from "./support/helpers.mjs";
import { fencesOf } from "./support/manual.mjs";

for (const environment of ["jsdom", "@happy-dom/jest-environment"]) {
  test(`the functions and every element work under Jest with ${environment}`, () => {
    const config = { testEnvironment: environment, roots: ["tests/simulated-dom"], testRegex: "js$", transform: {} };
    const jest = ["node_modules/jest/bin/jest.js", "--json", "--runInBand", "--config", JSON.stringify(config)];
    const { numPassedTestSuites, numPendingTests } = JSON.parse(run("node", ["--experimental-vm-modules", ...jest]));
    assert.deepEqual([numPassedTestSuites, numPendingTests], [2, 0]);
  });
}

test("the manual's recipe for Jest passes", () => {
  const [cwd, [{ code }, command]] = [scratch(), fencesOf("docs/guides/testing.md")];
  mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
  for (const name of [".bin/jest", "jest-environment-jsdom"])
    symlinkSync(resolve("node_modules", name), join(cwd, "node_modules", name));
  symlinkSync(resolve("."), join(cwd, "node_modules/gpucost"));
  writeFileSync(join(cwd, "package.json"), "{}");
  writeFileSync(join(cwd, "cost.test.mjs"), code);
  assert.equal(JSON.parse(run("bash", ["-c", `${command.code.trim()} --json`], { cwd })).numPassedTests, 1);
});
