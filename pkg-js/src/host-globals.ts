// Globals that Jest's jsdom environment hides. The bundler puts these in place of each use of one.

/** Node's own module. Unlike an import, this call is not seen by a bundler that builds for the browser. */
const util = (): typeof import("node:util") => process.getBuiltinModule("node:util");

export const TextDecoder = globalThis.TextDecoder ?? util().TextDecoder;
export const TextEncoder = globalThis.TextEncoder ?? util().TextEncoder;
/** All that the package copies is JSON. */
export const structuredClone = globalThis.structuredClone ?? (<T>(value: T): T => JSON.parse(JSON.stringify(value)));
