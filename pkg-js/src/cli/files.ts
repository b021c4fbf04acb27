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
};

const STANDARD_INPUT = 0;
const PIECE_BYTES = 2 ** 18;

function unreadable(path: string, error: unknown): UsageError {
  return new UsageError(`cannot read ${path}: ${REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? error}`);
}

/** `-` is standard input. */
export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    return await (path === "-" ? buffer(process.stdin) : readFile(path));
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** For a file that the command has to look into. */
export async function readObject<T>(path: string): Promise<T> {
  try {
    return JSON.parse(await readText(path));
  } catch (error) {
    throw error instanceof SyntaxError ? new UsageError(`cannot read ${path}: ${error.message}`) : error;
  }
}

/** The core parses it. */
export async function readJson<T>(path: string): Promise<T> {
  // So marked, the text is parsed by the core, which keeps every digit and names the line of a fault.
  return { [Symbol.for("gpucost.json")]: await readText(path) } as T;
}

/** PowerShell and Notepad may have saved it as UTF-16 or in the Windows code page. */
async function readText(path: string): Promise<string> {
  const bytes = await readBytes(path);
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
