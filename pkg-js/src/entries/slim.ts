import { core } from "../core.js";
import { blocked } from "../engine.js";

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

async function download(url: string | URL): Promise<Response> {
  try {
    return await fetch(url);
  } catch (cause) {
    throw new Error(`gpucost/slim could not fetch ${url}. Check the address, CORS, and the policy's connect-src.`, {
      cause,
    });
  }
}

const MAGIC = "\0asm";

async function compile(file: Response | BufferSource): Promise<WebAssembly.Module> {
  const response = file instanceof Response ? file : new Response(file);
  const where = response.url || "the file";
  if (!response.ok) throw new Error(`gpucost/slim: the server answered ${response.status} for ${where}`);
  const bytes = await response.arrayBuffer();
  const start = new TextDecoder().decode(bytes.slice(0, 200));
  const type = response.headers.get("content-type");
  if (!start.startsWith(MAGIC)) {
    const what = start.trimStart().startsWith("<")
      ? "an HTML page, as a server does for a path it lacks"
      : `${type ?? "other data"}`;
    throw new Error(
      `gpucost/slim: ${where} is not WebAssembly but ${what}. Serve gpucost/core.wasm there, as application/wasm.`,
    );
  }
  if (type && !type.startsWith("application/wasm")) {
    console.warn(
      `gpucost/slim: ${where} is served as ${type}. It works, but its content type should be application/wasm.`,
    );
  }
  return WebAssembly.compile(bytes).catch((cause: unknown) => Promise.reject(blocked(cause)));
}
