// Programs written against earlier releases. `cargo test` runs those in Rust, which are members of the workspace.
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { run } from "./support/helpers.mjs";

for (const name of readdirSync("tests/promises").filter((name) => name.startsWith("callers-"))) {
  const folder = `tests/promises/${name}/typescript`;
  test(`${folder} compiles and runs`, () => {
    run("npx", ["tsc", "--project", folder]);
    run("npx", ["tsx", `${folder}/main.ts`]);
  });
}
