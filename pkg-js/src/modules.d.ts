/** The module's bytes, deflated and in base64, as the bundler inlines them. */
declare module "*.wasm" {
  const base64: string;
  export default base64;
}

declare module "#compiled" {
  const compiled: WebAssembly.Module;
  export default compiled;
}

declare module "#functions" {}

/** The generated glue of a module. */
declare module "#glue/*" {
  export function initSync(options: { module: WebAssembly.Module }): unknown;
  export class Session {
    constructor(entries: unknown);
    call(name: string, args: unknown[], file: unknown): string | Uint8Array;
  }
  export class Prepared {
    constructor(session: Session, scenario: unknown);
    stated(): string;
    at(changes: unknown): string;
  }
  export function callOnce(entries: unknown, name: string, args: unknown[], file: unknown): string | Uint8Array;
  export function memoryBytes(): number;
  export function __wbg_reset_state(): void;
}

/** The source of the widgets' worker, as text. */
declare module "#worker" {
  const source: string;
  export default source;
}

/** A script that stands beside the bundle that imports it. */
declare module "#beside/*";
