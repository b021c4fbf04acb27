// Installs what users install, outside the checkout.
import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { compare } from "gpucost";
import { pack, project, readJson, run, scratch, targetDirectory } from "./support/helpers.mjs";
import { writtenPages } from "./support/manual.mjs";

const scenario = {
  workload: { gpus: 256, utilization: "80%" },
  options: [
    { server: "hgx-h100", facility: "us-colo" },
    { offer: "aws/p5.48xlarge", plan: "reserved-3y" },
    { offer: "gcore/h100-sxm", plan: "reserved-3y" },
  ],
};
const { fingerprint } = compare(scenario);
const env = { CARGO_TARGET_DIR: targetDirectory };

function assertCompares(cwd) {
  const print = `console.log(compare(${JSON.stringify(scenario)}).fingerprint)`;
  writeFileSync(join(cwd, "import.mjs"), `import { compare } from "gpucost"; ${print}`);
  writeFileSync(
    join(cwd, "require.cjs"),
    `const { compare } = require("gpucost"); require("gpucost/import"); ${print}`,
  );
  for (const file of ["import.mjs", "require.cjs"]) assert.equal(run("node", [file], { cwd }).trim(), fingerprint);
  assert.ok(run("npx", ["gpucost", "compare", "-"], { cwd, input: JSON.stringify(scenario) }).includes(fingerprint));
}

const tarball = pack();
const cwd = project([tarball]);

test("the tarball runs with import, with require, and as a command", () => assertCompares(cwd));

test("the tarball has every page of the manual", () =>
  assert.deepEqual(
    writtenPages.filter((page) => !existsSync(join(cwd, "node_modules/gpucost", page))),
    [],
  ));

test("publint and Are the Types Wrong are clean", () => {
  run("npx", ["publint", "--strict", tarball]);
  const modules = ["core.wasm", "quote.wasm", "compare.wasm"];
  const elements = ["elements", "elements/quote", "elements/compare", "loader", "jsx"];
  run("npx", ["attw", tarball, "--exclude-entrypoints", ...modules, ...elements]);
  // The elements are for browsers, so they have no CommonJS build.
  run("npx", ["attw", tarball, "--profile", "esm-only", "--entrypoints", ...elements]);
});

test("a git URL installs", () => {
  const repository = scratch();
  for (const file of run("git", ["ls-files", "--cached", "--others", "--exclude-standard"])
    .trim()
    .split("\n")
    .filter(existsSync))
    cpSync(file, join(repository, file));
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "--message", "test"]])
    run("git", args, { cwd: repository });
  assertCompares(project([`git+file://${repository}`], env));
});

test("a Rust program runs on the packaged crate", () => {
  // The program below compiles the crate, so Cargo need not.
  run("cargo", ["package", "--locked", "--allow-dirty", "--no-verify", "--package", "gpucost"]);
  const [program, name] = [scratch(), `gpucost-${readJson("package.json").version}`];
  const crate = join(scratch(), name);
  run("tar", ["-xzf", join(targetDirectory, "package", `${name}.crate`), "-C", dirname(crate)]);
  cpSync("examples/rust", program, { recursive: true });
  writeFileSync(
    join(program, "Cargo.toml"),
    readFileSync("examples/rust/Cargo.toml", "utf8").replace('"../../core"', JSON.stringify(crate)),
  );
  assert.ok(run("cargo", ["run", "--quiet"], { cwd: program, env }).includes(fingerprint));
});

/** Code, and perhaps the start of its output. */
const SAMPLE = /^```(js|json|sh)\n(.*?)^```(?:\n\n```text\n(.*?)^```)?/gms;

describe("every sample in the docs runs on the installed package, and prints what is shown", () => {
  cpSync(join(cwd, "node_modules/gpucost/examples"), join(cwd, "examples"), { recursive: true });
  const runners = {
    js: (input) => run("node", ["--input-type=module"], { cwd, input }),
    json: (input) => run("npx", ["gpucost", "compare", "-"], { cwd, input }),
    sh: (script) => run("bash", ["-e", "-o", "pipefail", "-c", script], { cwd }),
  };
  for (const page of writtenPages) {
    const text = readFileSync(page, "utf8");
    test(page, () => {
      for (const [, language, code, shown = ""] of text.matchAll(SAMPLE)) {
        const output = runners[language](code);
        assert.doesNotMatch(output, /^$|undefined|NaN/, code);
        assert.equal(output.slice(0, shown.length), shown);
      }
    });
  }
});
