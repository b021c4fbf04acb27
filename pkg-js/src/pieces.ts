import { type FileContent, toBytes } from "./engine.js";

/**
 * A file of any size, as its pieces in order: a generator that reads from disk, say. Each piece is copied before the
 * next is asked for, so one buffer can be used again.
 */
export type FilePieces = IterableIterator<Uint8Array>;

/** The module holds no more of a file than this at a time. */
const PIECE_BYTES = 2 ** 20;

/** @internal */
export function isInPieces(file: FileContent | FilePieces): file is FilePieces {
  return typeof (file as FilePieces | null)?.next === "function";
}

function* smallPieces(file: FileContent | FilePieces): Generator<Uint8Array, undefined> {
  for (const piece of isInPieces(file) ? file : [file]) {
    const bytes = toBytes(piece, Number.POSITIVE_INFINITY);
    for (let start = 0; start < bytes.length; start += PIECE_BYTES) yield bytes.subarray(start, start + PIECE_BYTES);
  }
}

/** @internal Lets `call` pull the files' pieces. What a file throws is thrown as it is, and each file is closed. */
export function withPieces<T>(
  files: readonly (FileContent | FilePieces)[],
  call: (pulls: (() => Uint8Array | undefined)[]) => T,
): T {
  const sources = files.map(smallPieces);
  const failures: unknown[] = [];
  const pulls = sources.map((source) => (): Uint8Array | undefined => {
    try {
      return source.next().value;
    } catch (failure) {
      failures.push(failure);
      throw failure;
    }
  });
  try {
    return call(pulls);
  } catch (refusal) {
    throw failures[0] ?? refusal;
  } finally {
    for (const source of sources) source.return(undefined);
  }
}
