// Installs what the build needs, where it is missing. It runs before any dependency is there, so it is plain JavaScript.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** @type {(step: string, command: string) => void} */
const run = (step, command) => {
  console.error(`gpucost: ${step}`);
  execSync(command, { stdio: ["ignore", 2, 2] });
};

/** @type {{ devDependencies: Record<string, string> }} */
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
if (Object.keys(manifest.devDependencies).some((name) => !existsSync(`node_modules/${name}`))) {
  // The flags undo those that `npm pack --dry-run` or a global install would hand down.
  run(
    "Installing the npm packages",
    "npm ci --ignore-scripts --include=dev --no-dry-run --no-global --no-audit --no-fund",
  );
}

const targetLibraries = execSync("rustc --print target-libdir --target wasm32-unknown-unknown", { encoding: "utf8" });
if (!existsSync(targetLibraries.trim()))
  run("Installing Rust's WebAssembly target", "rustup target add wasm32-unknown-unknown");
