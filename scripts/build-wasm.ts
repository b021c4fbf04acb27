import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { output, run, targetDirectory, tool } from "./shell.js";

const BUILD = "pkg-js/build";
const OPTIMIZE = ["-Os"];

/** Compiles one module, and leaves it and its glue in pkg-js/build under that name. */
export function buildWasm(name: string, features: string[]): void {
  // Panic locations would otherwise carry the builder's own directories into the module.
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  const remap = JSON.stringify([
    `--remap-path-prefix=${cargoHome}=cargo`,
    `--remap-path-prefix=${output("rustc", "--print", "sysroot").trim()}=rust`,
  ]);
  run(
    "cargo",
    ...["build", "--quiet", "--locked", "--package", "gpucost-wasm", "--profile", "wasm"],
    ...["--target", "wasm32-unknown-unknown", "--features", features.join(",")],
    ...["--config", `target.wasm32-unknown-unknown.rustflags=${remap}`],
  );
  const compiled = join(targetDirectory, "wasm32-unknown-unknown/wasm/gpucost_wasm.wasm");
  const hash = createHash("sha256")
    .update(readFileSync(compiled))
    .update(OPTIMIZE.join())
    .update(readFileSync("wasm/bindgen/src/main.rs"))
    .digest("hex");
  const stamp = `${BUILD}/${name}.hash`;
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;

  mkdirSync(BUILD, { recursive: true });
  run("cargo", "run", "--quiet", "--locked", "--package", "gpucost-bindgen", "--", compiled, BUILD, name);
  tool("wasm-opt", `${BUILD}/${name}_bg.wasm`, ...OPTIMIZE, "--output", `${BUILD}/${name}.wasm`);
  // Next's edge runtime hands over a module from another realm, which fails `instanceof`.
  const glue = readFileSync(`${BUILD}/${name}.js`, "utf8");
  const isModule = 'Object.prototype.toString.call(module) === "[object WebAssembly.Module]"';
  writeFileSync(`${BUILD}/${name}.js`, glue.replace("module instanceof WebAssembly.Module", isModule));
  writeFileSync(stamp, hash);
}

export function copyWasm(name: string, directory: string): void {
  copyFileSync(`${BUILD}/${name}.wasm`, `${directory}/${name}.wasm`);
}
