import { core } from "../core.js";
import { compile, download } from "../download.js";

export * from "../api.js";

/** Where `gpucost/core.wasm` is, or the file itself. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

/** Loads the module. Every other function of `gpucost/slim` needs this first. */
export async function init(source: WasmSource | Promise<WasmSource>): Promise<void> {
  const given = await source;
  if (!given) throw new Error("gpucost/slim: init needs the address of gpucost/core.wasm, or its bytes");
  const file = typeof given === "string" || given instanceof URL ? await download(given) : given;
  const module = file instanceof WebAssembly.Module ? file : await compile(file);
  core.load = () => module;
}
