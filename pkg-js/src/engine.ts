import type * as Glue from "#glue/core.js";
import { isLoaded } from "./catalog-handle.js";
import { CostError, refuse } from "./error.js";
import type { CatalogData } from "./types.js";

/** What every function that looks up ids also takes. */
export interface CatalogOption {
  /** Entries to lay over the built-in catalog, or what `loadCatalog` made of them. */
  catalog?: CatalogData;
}

/** The content of a file. */
export type FileContent = string | ArrayBuffer | ArrayBufferView;

/** @internal The main module takes a file's bytes, and the import module a function for each file's next piece. */
export type Files = Uint8Array | (() => Uint8Array | undefined)[];

const MOST_FILE_BYTES = 256 * 2 ** 20;
/** A module's memory never shrinks, so the module is replaced once calls have grown it by this much. */
const MOST_SPARE_BYTES = 16 * 2 ** 20;
const BUILT_IN = {};

/** @internal One WebAssembly module, started on its first call. */
export class Engine {
  /** Each entry of the package sets this to its own way of getting the module. */
  load: () => WebAssembly.Module = () =>
    refuse("", "not-started", "gpucost/slim needs `await init(url)` before its first call");
  readonly #glue: typeof Glue;
  #isStarted = false;
  /** The catalogs that the module holds. Each is freed with its handle. */
  #sessions = new WeakMap<object, Glue.Session>();
  /** The prepared scenarios that the module holds, which are freed in the same way. */
  #prepared = new WeakMap<object, Glue.Prepared>();
  /** The bytes that loading the catalogs took. */
  #heldBytes = 0;
  /** An input's getter may make a call of its own, which must not replace the module under the first. */
  #depth = 0;

  constructor(glue: typeof Glue) {
    this.#glue = glue;
  }

  call<T>(name: string, args: unknown[], options?: CatalogOption, file?: Files): T {
    const entries = catalogOf(options);
    return this.#guarded(() =>
      entries === undefined || isLoaded(entries)
        ? this.#held(entries).call(name, args, file)
        : this.#glue.callOnce(entries, name, args, file),
    );
  }

  /** Gives the `at` of a prepared scenario. The catalog has to be a loaded one. A restart prepares the scenario again. */
  prepare<T>(scenario: unknown, options?: CatalogOption): (changes: unknown) => T {
    const [entries, key] = [catalogOf(options), {}];
    const prepared = (stated: unknown): Glue.Prepared => {
      const held = this.#prepared.get(key) ?? new this.#glue.Prepared(this.#held(entries), stated);
      this.#prepared.set(key, held);
      return held;
    };
    const copy = this.#guarded(() => prepared(scenario).stated());
    return (changes) => this.#guarded(() => prepared(copy).at(changes));
  }

  /** Starts the module where it has not started, reads its answer, and restarts it after a trap or once it has grown. */
  #guarded<T>(ask: () => string | Uint8Array): T {
    if (!this.#isStarted) this.#glue.initSync({ module: this.load() });
    this.#isStarted = true;
    this.#depth++;
    try {
      const answer = ask();
      return typeof answer === "string" ? JSON.parse(answer).result : (answer as T);
    } catch (cause) {
      if (typeof cause === "string") throw new CostError(JSON.parse(cause).issues);
      this.#restart();
      return refuse("", "internal", `gpucost ran out of memory or met a bug, and has been restarted: ${cause}`);
    } finally {
      if (--this.#depth === 0 && this.#glue.memoryBytes() > this.#heldBytes + MOST_SPARE_BYTES) this.#restart();
    }
  }

  /** Starts on that module, in place of any that runs. */
  replace(module: WebAssembly.Module): void {
    this.#glue.initSync({ module });
    if (this.#isStarted) this.#restart();
    this.#isStarted = true;
  }

  #held(entries: CatalogData | undefined): Glue.Session {
    let session = this.#sessions.get(entries ?? BUILT_IN);
    if (!session) {
      const before = this.#glue.memoryBytes();
      session = new this.#glue.Session(entries);
      this.#heldBytes += this.#glue.memoryBytes() - before;
      this.#sessions.set(entries ?? BUILT_IN, session);
    }
    return session;
  }

  #restart(): void {
    this.#glue.__wbg_reset_state();
    this.#sessions = new WeakMap();
    this.#prepared = new WeakMap();
    this.#heldBytes = 0;
  }
}

function catalogOf(options?: CatalogOption): CatalogData | undefined {
  if (isLoaded(options)) refuse("/catalog", "wrong-type", "pass a loaded catalog as { catalog }");
  return options?.catalog;
}

/** @internal */
export function toBytes(content: FileContent, mostBytes: number = MOST_FILE_BYTES): Uint8Array {
  const refuseIfLarge = (length: number): void => {
    if (length > mostBytes)
      refuse("", "limit", "the limit is 256 MB of text; a larger price list can be given in pieces");
  };
  let bytes: Uint8Array;
  if (typeof content === "string") {
    refuseIfLarge(content.length);
    // Under Jest, the encoder's arrays are of another realm, and so fail the module's `instanceof`.
    return toBytes(new TextEncoder().encode(content), mostBytes);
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
export function blocked(cause: unknown): Error {
  const remedy = "If the page has a content security policy, add 'wasm-unsafe-eval' to its script-src.";
  return new Error(`gpucost could not start WebAssembly. ${remedy}`, { cause });
}
