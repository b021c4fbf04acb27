/** The reader's entries, by field. */
export type Edits = Record<string, string>;

const FORMAT = 1;
const LONGEST_LINK = 200_000;

/** The address with one widget's entries in its fragment, which browsers never send to a server. */
export function toLink(address: string, key: string, edits: Edits): string {
  const url = new URL(address);
  const fragment = new URLSearchParams(url.hash.includes("=") ? url.hash.slice(1) : "");
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify({ v: FORMAT, edits })), (byte) =>
    String.fromCharCode(byte),
  );
  fragment.set(key, btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  url.hash = fragment.toString();
  return url.href;
}

/** Nothing where the link has no entries for that widget, or is damaged. */
export function fromLink(address: string, key: string): Edits | undefined {
  try {
    const packed = new URLSearchParams(new URL(address).hash.slice(1, LONGEST_LINK)).get(key) ?? "";
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (character) =>
      character.charCodeAt(0),
    );
    const { v, edits } = JSON.parse(new TextDecoder().decode(bytes));
    const entries = Object.entries(edits).filter((entry): entry is [string, string] => typeof entry[1] === "string");
    return v === FORMAT ? Object.fromEntries(entries) : undefined;
  } catch {
    return undefined;
  }
}
