import { blocked } from "./engine.js";

/** @internal */
export async function download(url: string | URL): Promise<WebAssembly.Module> {
  return compile(await fetched(url));
}

async function fetched(url: string | URL): Promise<Response> {
  try {
    return await fetch(url);
  } catch (cause) {
    throw new Error(`gpucost could not fetch ${url}. Check the address, CORS, and the policy's connect-src.`, {
      cause,
    });
  }
}

const MAGIC = "\0asm";

/** @internal */
export async function compile(file: Response | BufferSource): Promise<WebAssembly.Module> {
  const response = file instanceof Response ? file : new Response(file);
  const where = response.url || "the file";
  if (!response.ok) throw new Error(`gpucost: the server answered ${response.status} for ${where}`);
  const bytes = await response.arrayBuffer();
  const start = new TextDecoder().decode(bytes.slice(0, 200));
  const type = response.headers.get("content-type");
  if (!start.startsWith(MAGIC)) {
    const what = start.trimStart().startsWith("<")
      ? "an HTML page, as a server does for a path it lacks"
      : `${type ?? "other data"}`;
    throw new Error(`gpucost: ${where} is not WebAssembly but ${what}. Serve the module there, as application/wasm.`);
  }
  if (type && !type.startsWith("application/wasm")) {
    console.warn(`gpucost: ${where} is served as ${type}. It works, but its content type should be application/wasm.`);
  }
  return WebAssembly.compile(bytes).catch((cause: unknown) => Promise.reject(blocked(cause)));
}
