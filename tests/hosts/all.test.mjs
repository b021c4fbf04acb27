import assert from "node:assert/strict";
import { test } from "node:test";
import { compare } from "gpucost";
import { pack, project } from "../support/helpers.mjs";
import { SLOW_PACKAGES, scenario, slowHosts } from "./hosts.mjs";

const cwd = project([pack(), ...SLOW_PACKAGES]);

for (const [name, host] of Object.entries(slowHosts)) {
  test(`the same fingerprint in ${name}`, async () => assert.equal(await host(cwd), compare(scenario).fingerprint));
}
