// The package in a developer's own tests. Jest runs the files of tests/simulated-dom, with no set-up.
import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "./support/helpers.mjs";

for (const environment of ["jsdom", "@happy-dom/jest-environment"]) {
  test(`the functions and every element work under Jest with ${environment}`, () => {
    const config = { testEnvironment: environment, roots: ["tests/simulated-dom"], testRegex: "js$", transform: {} };
    const jest = ["node_modules/jest/bin/jest.js", "--json", "--runInBand", "--config", JSON.stringify(config)];
    const { numPassedTestSuites, numPendingTests } = JSON.parse(run("node", ["--experimental-vm-modules", ...jest]));
    assert.deepEqual([numPassedTestSuites, numPendingTests], [2, 0]);
  });
}
