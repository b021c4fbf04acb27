import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { pack, project } from "../support/helpers.mjs";
import { expected, SLOW_PACKAGES, slowHosts } from "./hosts.mjs";

const cwd = project([pack(), ...SLOW_PACKAGES]);

for (const [name, host] of Object.entries(slowHosts)) {
  test(`the same fingerprint in ${name}`, async () => assert.equal(await host(cwd), expected));
}

for (const kind of ["typing", "links", "embed", "input", "pictures"]) {
  test(`the tests of ${kind} in Firefox`, () => {
    const { NODE_TEST_CONTEXT: _, ...env } = { ...process.env, TEST_BROWSER: "firefox" };
    const { status, stdout } = spawnSync("node", ["--test", `tests/widget-${kind}.test.mjs`], {
      env,
      encoding: "utf8",
    });
    assert.equal(status, 0, stdout);
  });
}
