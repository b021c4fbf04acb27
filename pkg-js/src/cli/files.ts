import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { Progress } from "./progress.js";

/** A fault in how the command was called. */
export class UsageError extends Error {}

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
};

export function reasonFor(error: unknown): string {
  return REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? String(error);
}

const STANDARD_INPUT = 0;
const PIECE_BYTES = 2 ** 18;

function unreadable(path: string, error: unknown): UsageError {
  return new UsageError(`cannot read ${path}: ${reasonFor(error)}`);
}

/** `-` is standard input. */
export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    return await (path === "-" ? buffer(process.stdin) : readFile(path));
  } catch (error) {
    throw unreadable(path, error);
  }
}

/**
 * The core parses it, which keeps every digit and names the line of a fault. A JSON Pointer that is put beside it as a key
 * replaces that value of the file, and with a null takes it away.
 */
export async function readJson<T>(path: string): Promise<T> {
  return { [Symbol.for("gpucost.json")]: await readText(path), [Symbol.for("gpucost.file")]: path } as T;
}

/** What a file that `readJson` has read states. Text that is no JSON states nothing, and is left for the core to report. */
export function asStated<T extends object>(file: T): Partial<T> {
  try {
    return JSON.parse(Reflect.get(file, Symbol.for("gpucost.json")) as string) ?? {};
  } catch {
    return {};
  }
}

/** By their first bytes. */
const OTHER_FORMATS = {
  "504b0304": "a workbook or a zip file",
  d0cf11e0: "a workbook",
  "1f8b": "a gzip file",
};

/** PowerShell and Notepad may have saved it as UTF-16 or in the Windows code page. */
async function readText(path: string): Promise<string> {
  const bytes = await readBytes(path);
  const start = Buffer.from(bytes.subarray(0, 4)).toString("hex");
  const [, format] = Object.entries(OTHER_FORMATS).find(([mark]) => start.startsWith(mark)) ?? [];
  if (/\.([ct]sv|xlsx)$/i.test(path))
    throw new UsageError(
      `cannot read ${path}: JSON is needed here. For a price sheet, run gpucost prices FILE --json and use what it prints; for usage, --demand; for a bill, gpucost bill`,
    );
  if (format) throw new UsageError(`cannot read ${path}: it is ${format}, and JSON is needed here`);
  const [first, second] = bytes;
  const encoding = first === 0xff || second === 0 ? "utf-16le" : first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError(`cannot read ${path}: its encoding is not UTF-8 or UTF-16; save it as UTF-8`);
  }
}

/** A file of any size, piece by piece, with its progress on a terminal. `-` is standard input. */
export function* readPieces(path: string): Generator<Uint8Array, void> {
  const buffer = new Uint8Array(PIECE_BYTES);
  const progress = new Progress(`Reading ${path}`);
  let descriptor = STANDARD_INPUT;
  try {
    if (path !== "-") descriptor = openSync(path, "r");
    const { size } = fstatSync(descriptor);
    let done = 0;
    for (let count = readSync(descriptor, buffer); count > 0; count = readSync(descriptor, buffer)) {
      done += count;
      progress.show(size > 0 ? `${Math.floor((done / size) * 100)}%` : `${Math.floor(done / 2 ** 20)} MB`);
      yield buffer.subarray(0, count);
    }
  } catch (error) {
    throw unreadable(path, error);
  } finally {
    progress.clear();
    if (descriptor !== STANDARD_INPUT) closeSync(descriptor);
  }
}
