import { encode } from "./encode.js";
import { CostError, refuse } from "./error.js";
import type { CatalogData, Issue } from "./types.js";

/** What every function that looks up ids also takes. */
export interface CatalogOption {
  /** Entries to lay over the built-in catalog. */
  catalog?: CatalogData;
}

/** The content of a file. */
export type FileContent = string | ArrayBuffer | ArrayBufferView;

interface Glue {
  initSync(options: { module: WebAssembly.Module }): unknown;
  call(name: string, args: string, catalog: string, file: Uint8Array): string;
  __wbg_reset_state(): void;
}

const NO_FILE = new Uint8Array();
const MOST_FILE_BYTES = 256 * 2 ** 20;
/** A module's memory never shrinks, so after a call this large it is replaced by a fresh one. */
const LARGE_CALL_BYTES = 4 * 2 ** 20;

/** @internal One WebAssembly module, started on its first call. */
export class Engine {
  /** Each entry of the package sets this to its own way of getting the module. */
  load: () => WebAssembly.Module = () =>
    refuse("", "not-started", "gpucost/slim needs `await init(url)` before its first call");
  readonly #glue: Glue;
  #isStarted = false;

  constructor(glue: Glue) {
    this.#glue = glue;
  }

  call<T>(name: string, args: unknown[], options?: CatalogOption, file: Uint8Array = NO_FILE): T {
    const text = args.map(encode).join("\0");
    const catalog = options?.catalog === undefined ? "" : encode(options.catalog);
    if (!this.#isStarted) this.#glue.initSync({ module: this.load() });
    this.#isStarted = true;

    let reply: string;
    try {
      reply = this.#glue.call(name, text, catalog, file);
    } catch (cause) {
      this.#glue.__wbg_reset_state();
      return refuse("", "internal", `gpucost ran out of memory or met a bug, and has been restarted: ${cause}`);
    }
    if (text.length + catalog.length + file.length + reply.length > LARGE_CALL_BYTES) this.#glue.__wbg_reset_state();
    const answer: { result: T; issues?: Issue[] } = JSON.parse(reply);
    if (answer.issues) throw new CostError(answer.issues);
    return answer.result;
  }
}

/** @internal */
export function toBytes(content: FileContent): Uint8Array {
  const refuseIfLarge = (length: number): void => {
    if (length > MOST_FILE_BYTES) refuse("", "limit", "the limit is 256 MB of text");
  };
  let bytes: Uint8Array;
  if (typeof content === "string") {
    refuseIfLarge(content.length);
    bytes = new TextEncoder().encode(content);
  } else if (ArrayBuffer.isView(content)) {
    bytes = new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  } else if (Object.prototype.toString.call(content) === "[object ArrayBuffer]") {
    bytes = new Uint8Array(content);
  } else {
    return refuse("", "wrong-type", "must be the file's content, as text or bytes");
  }
  refuseIfLarge(bytes.length);
  return bytes;
}

/** @internal */
export function compileBase64(base64: string): WebAssembly.Module {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw blocked(cause);
  }
}

/** @internal */
export function blocked(cause: unknown): Error {
  const remedy = "If the page has a content security policy, add 'wasm-unsafe-eval' to its script-src.";
  return new Error(`gpucost could not start WebAssembly. ${remedy}`, { cause });
}
