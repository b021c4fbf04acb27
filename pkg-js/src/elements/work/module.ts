import { core } from "../../core.js";
import { download } from "../../download.js";

/** The worker's script as text. It repeats the core's glue, and compresses to little only while it is bundled next to that. */
export { default as workerSource } from "#worker";

/** Where the script that defined the widgets stands. */
let script = "";
let compiled: WebAssembly.Module | undefined;
let isWhole = false;
let whole: Promise<void> | undefined;

export const scriptAddress = (): string => script;
export const compiledModule = (): WebAssembly.Module | undefined => compiled;

/** Throws where WebAssembly is blocked. */
export function startWith(module: WebAssembly.Module, address: string, hasAll = true): void {
  core.replace(module);
  [compiled, script, isWhole] = [module, address, hasAll];
}

/**
 * Starts with a module that has only one widget's functions. A calculator needs the whole core for its first paint, so a
 * page that has one skips the smaller module.
 */
export async function startBeside(address: string, module: URL): Promise<void> {
  script = address;
  if (document.querySelector("gpucost-compare[editable]")) await everyFunction().catch(console.error);
  if (!isWhole) startWith(await download(module), address, false);
}

export const hasEveryFunction = (): boolean => isWhole;

/** Fetches the whole core, where a smaller module was started. */
export function everyFunction(): Promise<void> {
  whole ??= download(new URL("core.wasm", script)).then(
    (module) => startWith(module, script),
    (error: unknown) => {
      whole = undefined;
      throw error;
    },
  );
  return whole;
}

/** The address of another script of the package: the author's, or else the one beside the widget's own script. */
export const scriptBeside = (name: string, authors?: string): string =>
  new URL(authors || name, (!authors && script) || document.baseURI).href;
