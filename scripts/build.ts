// Builds the npm package into pkg-js/dist.
import { chmodSync, cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { buildWasm, copyWasm } from "./build-wasm.js";
import { tool } from "./shell.js";

const DIST = "pkg-js/dist";

const glue: Plugin = {
  name: "glue",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^#glue\// }, ({ path }) => ({ path: resolve(path.replace("#glue", "pkg-js/build")) })),
};

function bundle(entry: string, outfile: string, options: BuildOptions = {}): Promise<unknown> {
  return build({
    entryPoints: [`pkg-js/src/${entry}.ts`],
    outfile: `${DIST}/${outfile}.js`,
    bundle: true,
    format: "esm",
    target: "es2022",
    loader: { ".wasm": "base64" },
    plugins: [glue],
    // The manifest's `sideEffects` is about the built files, and would drop an entry that another one imports.
    ignoreAnnotations: true,
    logLevel: "warning",
    ...options,
  });
}

buildWasm("core", []);
buildWasm("import", ["import"]);
rmSync(DIST, { recursive: true, force: true });
mkdirSync(`${DIST}/cjs`, { recursive: true });
copyWasm("core", DIST);

await Promise.all([
  ...["index", "slim", "import"].flatMap((name) => [
    bundle(`entries/${name}`, name),
    bundle(`entries/${name}`, `cjs/${name}`, { format: "cjs", platform: "node" }),
  ]),
  bundle("entries/workerd", "workerd", { external: ["./core.wasm"] }),
  bundle("entries/edge", "edge", { external: ["./core.wasm?module"] }),
  bundle("entries/index", "gpucost.global", { format: "iife", globalName: "gpucost", minify: true }),
  bundle("entries/elements", "elements", { minify: true }),
  bundle("cli/main", "cli", {
    platform: "node",
    external: ["gpucost", "gpucost/import"],
    banner: { js: "#!/usr/bin/env node" },
  }),
]);
chmodSync(`${DIST}/cli.js`, 0o755);

tool("tsc", "--project", "pkg-js", "--noEmit", "false", "--emitDeclarationOnly", "--outDir", `${DIST}/types`);
// Their declarations are not public, and would need Node's and Lit's.
for (const folder of ["cli", "elements"]) rmSync(`${DIST}/types/${folder}`, { recursive: true });
cpSync(`${DIST}/types`, `${DIST}/cjs/types`, { recursive: true });
writeFileSync(`${DIST}/cjs/package.json`, '{ "type": "commonjs" }\n');
