/** The reader's entries in one widget, by field. */
export type Edits = Readonly<Record<string, string>>;

/** What an address holds. */
export interface Link {
  /** The widget that it opens at. */
  at: string;
  entries: Map<string, Edits>;
  /** The widgets whose entries cannot be read. */
  damaged: string[];
}

const FORMAT = 1;
export const LONGEST_LINK = 200_000;
/** It comes first and names each widget, so that a link that is cut short says what it has lost. */
const LISTED = "gpucost-at";
/** How packed entries start: `{"v` in base64. */
const PACKED = "eyJ2";

/** The keys of the entries whose text is out of the reader's file. They stay in memory. */
export const FROM_A_FILE = ["/column", "/gpuType", "/sheet"] as const;
/** Stands for those in a link and in storage, so that whoever has the file is told to choose again. */
export const WITHHELD = "withheld";

/** How the key of an entry starts that the reader cannot see, and so would not expect in a link. Storage keeps it. */
export const UNSEEN = "~";

export const quotesAFile = (edits: Edits): boolean => FROM_A_FILE.some((key) => Object.hasOwn(edits, key));

/** What may be written to an address or to storage. */
export function shareable(edits: Edits): Edits {
  if (!quotesAFile(edits)) return edits;
  const kept = { ...edits };
  for (const key of [...FROM_A_FILE, WITHHELD]) delete kept[key];
  return FROM_A_FILE.some((key) => edits[key]) ? { ...kept, [WITHHELD]: "1" } : kept;
}

const fragmentOf = (url: URL): URLSearchParams =>
  new URLSearchParams(url.hash.includes("=") ? url.hash.slice(1, LONGEST_LINK) : "");
/** An empty value is the page's own, as in `#/search?q=`. */
const isPacked = (value: string): boolean => value.startsWith(PACKED) || (value !== "" && PACKED.startsWith(value));

/** The address with the widgets' entries in its fragment, which browsers never send to a server. */
export function toLink(address: string, at: string, entries: Map<string, Edits>): string {
  const url = new URL(address);
  const others = [...entries].filter(([key, edits]) => key !== at && Object.keys(edits).length);
  const held: [string, Edits][] = [[at, entries.get(at) ?? {}], ...others];
  url.hash = new URLSearchParams([
    ...held.map(([key]) => [LISTED, key]),
    ...held.map(([key, edits]) => [key, pack(edits)]),
    ...[...fragmentOf(url)].filter(([key, value]) => key !== LISTED && key !== at && !isPacked(value)),
  ]).toString();
  return url.href;
}

/** Nothing where the address is no such link. */
export function fromLink(address: string): Link | undefined {
  const fragment = fragmentOf(new URL(address));
  const packed = [...fragment].filter(([key, value]) => key !== LISTED && isPacked(value)).map(([key]) => key);
  const keys = [...new Set([...fragment.getAll(LISTED), ...packed])];
  const [at] = keys;
  if (at === undefined) return undefined;
  const link: Link = { at, entries: new Map(), damaged: [] };
  for (const key of keys) {
    const edits = unpack(fragment.get(key) ?? "");
    if (edits) link.entries.set(key, edits);
    else link.damaged.push(key);
  }
  return link;
}

function pack(edits: Edits): string {
  const seen = Object.entries(shareable(edits)).filter(([key]) => !key.startsWith(UNSEEN));
  const bytes = new TextEncoder().encode(JSON.stringify({ v: FORMAT, edits: Object.fromEntries(seen) }));
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function unpack(packed: string): Edits | undefined {
  try {
    const text = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
    const { v, edits } = JSON.parse(new TextDecoder().decode(bytes));
    const entries = Object.entries(edits).filter((entry): entry is [string, string] => typeof entry[1] === "string");
    return v === FORMAT ? Object.fromEntries(entries) : undefined;
  } catch {
    return undefined;
  }
}
