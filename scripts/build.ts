// Builds the npm package into pkg-js/dist. With --quick, builds only the command line of `npm start`, and elsewhere.
import { chmodSync, copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { type BuildOptions, type BuildResult, build, type Plugin, transformSync } from "esbuild";
import { buildModules, buildQuickModule } from "./build-wasm.js";
import { inlined } from "./inlined.js";
import { say, tool } from "./shell.js";

const DIST = "pkg-js/dist";
const OPTIMIZED = "pkg-js/build";
const QUICK = "pkg-js/build/quick";
/** Each of these has a module, a light entry and a one-widget script of its own. */
const ALONE = ["quote", "compare"];
/** The files of pkg-js/src/embed that `gpucost/embed` exports from. */
const PUBLIC_IN_EMBED = ["chart", "html", "iframe", "options"];

/** Commander is CommonJS, and in an ES module it needs a `require` to load Node's own modules. */
const COMMAND_BANNER = `#!/usr/bin/env node
const require = (await import("node:module")).createRequire(import.meta.url);`;

/** Takes each module and its glue from that directory. A module is inlined. */
function modulesOf(directory: string): Plugin {
  return {
    name: "modules",
    setup: (bundler) => {
      bundler.onResolve({ filter: /^#glue\/|\/build\/\w+\.wasm$/ }, ({ path }) => ({
        path: resolve(directory, basename(path)),
      }));
      bundler.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({ contents: inlined(readFileSync(path)), loader: "text" }));
    },
  };
}

/** The minifier leaves the text of a template as it is, so the widgets' style sheets are minified first. */
const STYLE_SHEETS: Plugin = {
  name: "style sheets",
  setup: (bundler) => {
    const minified = (_: string, sheet: string): string =>
      `css\`${transformSync(sheet, { loader: "css", minify: true, charset: "utf8" }).code}\``;
    bundler.onLoad({ filter: /styles\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/css`([^`$]*)`/g, minified),
      loader: "ts",
    }));
  },
};

/** The loader's scripts stay files of their own, beside it. */
const BESIDE: Plugin = {
  name: "beside",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^#beside\// }, ({ path }) => ({ path: `./${basename(path)}`, external: true })),
};

/**
 * `gpucost/embed` calls the main entry, whichever build of it the host has. It takes Lit's templates alone, in the build
 * that needs no DOM and defines no globals.
 */
function embedOptions(main: string): BuildOptions {
  const mainEntry: Plugin = {
    name: "main entry",
    setup: (bundler) => bundler.onResolve({ filter: /\/api\.js$/ }, () => ({ path: main, external: true })),
  };
  return { platform: "node", alias: { lit: "lit-html" }, plugins: [mainEntry, STYLE_SHEETS] };
}

/** An entry's bundles for the hosts that hand over a compiled module: workerd, and edge runtimes. */
function precompiled(module: string, functions: string, prefix: string): Promise<BuildResult>[] {
  return Object.entries({ workerd: "", edge: "?module" }).map(([host, query]) => {
    const names: Plugin = {
      name: "precompiled",
      setup: (bundler) => {
        bundler.onResolve({ filter: /^#compiled$/ }, () => ({ path: `./${module}.wasm${query}`, external: true }));
        bundler.onResolve({ filter: /^#functions$/ }, () => ({ path: resolve(`pkg-js/src/${functions}.ts`) }));
      },
    };
    return bundle("entries/precompiled", `${prefix}${host}`, { plugins: [names, modulesOf(OPTIMIZED)] });
  });
}

/** The widgets hold their worker as text, for pages on which it cannot be a file. */
async function workerSource(): Promise<Plugin> {
  const { outputFiles } = await bundle("elements/work/worker", "worker", { minify: true, write: false });
  return {
    name: "worker",
    setup: (bundler) => {
      bundler.onResolve({ filter: /^#worker$/ }, ({ path }) => ({ path, namespace: "worker" }));
      bundler.onLoad({ filter: /./, namespace: "worker" }, () => ({
        contents: outputFiles?.[0]?.text,
        loader: "text",
      }));
    },
  };
}

function bundle(entry: string, outfile: string, options: BuildOptions = {}): Promise<BuildResult> {
  return build({
    entryPoints: [`pkg-js/src/${entry}.ts`],
    outfile: `${DIST}/${outfile}.js`,
    bundle: true,
    format: "esm",
    target: "es2022",
    inject: ["pkg-js/src/host-globals.ts"],
    plugins: [modulesOf(OPTIMIZED)],
    logLevel: "warning",
    ...options,
  });
}

async function buildQuickCommandLine(): Promise<void> {
  await buildQuickModule(QUICK);
  say("Bundling the command line");
  await bundle("cli/main", "cli", {
    outfile: `${QUICK}/cli.js`,
    platform: "node",
    external: ["gpucost/*"],
    banner: { js: COMMAND_BANNER },
    plugins: [modulesOf(QUICK)],
  });
}

async function buildPackage(): Promise<void> {
  await buildModules(OPTIMIZED);

  say("Bundling the package");
  rmSync(DIST, { recursive: true, force: true });
  mkdirSync(`${DIST}/cjs`, { recursive: true });
  for (const name of ["core", ...ALONE]) copyFileSync(`${OPTIMIZED}/${name}.wasm`, `${DIST}/${name}.wasm`);
  const plugins = [modulesOf(OPTIMIZED), await workerSource(), STYLE_SHEETS];
  await Promise.all([
    ...["index", "slim", "import", "workbook", "messages", ...ALONE].flatMap((name) => [
      bundle(`entries/${name}`, name),
      bundle(`entries/${name}`, `cjs/${name}`, { format: "cjs", platform: "node" }),
    ]),
    ...precompiled("core", "api", ""),
    ...ALONE.flatMap((name) => precompiled(name, `api/${name}`, `${name}-`)),
    bundle("entries/index", "gpucost.global", { format: "iife", globalName: "gpucost", minify: true }),
    ...["elements", "elements-calculator", ...ALONE.map((widget) => `elements-${widget}`)].map((name) =>
      bundle(`entries/${name}`, name, { minify: true, plugins }),
    ),
    bundle("entries/embed", "embed", embedOptions("gpucost")),
    bundle("entries/embed", "cjs/embed", { ...embedOptions("./index.js"), format: "cjs" }),
    bundle("entries/loader", "loader", { minify: true, inject: [], plugins: [BESIDE, STYLE_SHEETS] }),
    bundle("entries/frame", "frame", { format: "iife", minify: true, plugins }),
    bundle("cli/main", "cli", {
      platform: "node",
      external: ["gpucost", "gpucost/*"],
      banner: { js: COMMAND_BANNER },
    }),
  ]);
  copyFileSync("pkg-js/src/embed/frame.html", `${DIST}/frame.html`);
  chmodSync(`${DIST}/cli.js`, 0o755);

  say("Writing the type declarations");
  tool("tsc", "--project", "pkg-js", "--noEmit", "false", "--emitDeclarationOnly", "--outDir", `${DIST}/types`);
  // Their declarations are not public, and would need Node's and Lit's.
  for (const folder of ["cli", "elements"]) rmSync(`${DIST}/types/${folder}`, { recursive: true });
  for (const name of readdirSync(`${DIST}/types/embed`))
    if (!PUBLIC_IN_EMBED.includes(basename(name, ".d.ts"))) rmSync(`${DIST}/types/embed/${name}`);
  cpSync(`${DIST}/types`, `${DIST}/cjs/types`, { recursive: true });
  writeFileSync(`${DIST}/cjs/package.json`, '{ "type": "commonjs" }\n');
}

await (process.argv.includes("--quick") ? buildQuickCommandLine() : buildPackage());
