import { refuse } from "./error.js";

/** Marks text that is JSON already. The core then parses it, keeping every digit and naming the line of a fault. */
const JSON_TEXT = Symbol.for("gpucost.json");

export function jsonText<T>(text: string): T {
  return { [JSON_TEXT]: text.replaceAll("\0", "\ufffd") || " " } as T;
}

// The core has the same limits. They are kept here too so that a cycle or a huge array is refused before it is copied.
const MOST_DEPTH = 32;
const MOST_VALUES = 2_000_000;
const MOST_CHARACTERS = 1 << 26;

const NEEDS_ESCAPE = /[^ !#-[\]-~]/;

/**
 * JSON, but for NaN and Infinity, which `JSON.stringify` turns into null. They are written as they are, so that the core
 * can name them and their field.
 */
export function encode(root: unknown): string {
  if (root && typeof root === "object" && JSON_TEXT in root) return String(root[JSON_TEXT]);
  const keys: (string | number)[] = [];
  let values = 0;
  let characters = 0;

  function fail(code: string, message: string): never {
    return refuse(
      keys.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join(""),
      code,
      message,
    );
  }

  function quoted(text: string): string {
    characters += text.length;
    if (characters > MOST_CHARACTERS) fail("limit", "the limit is 64 MB of text");
    return NEEDS_ESCAPE.test(text) ? JSON.stringify(text) : `"${text}"`;
  }

  function child(key: string | number, value: unknown): string {
    keys.push(key);
    const text = write(value);
    keys.pop();
    return text;
  }

  function write(value: unknown): string {
    if (++values > MOST_VALUES) fail("limit", "the limit is 2,000,000 values");
    if (typeof value === "string") return quoted(value);
    if (typeof value === "number" || typeof value === "bigint" || typeof value === "boolean") return String(value);
    if (value === null || value === undefined) return "null";
    if (typeof value !== "object") return fail("wrong-type", `must be data, not a ${typeof value}`);
    if (keys.length > MOST_DEPTH) fail("limit", "the limit is 32 levels of nesting; does the object contain itself?");

    let text = "";
    if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      const items = value as ArrayLike<unknown>;
      if (items.length > MOST_VALUES) fail("limit", "the limit is 2,000,000 values");
      for (let index = 0; index < items.length; index++) text += (index ? "," : "") + child(index, items[index]);
      return `[${text}]`;
    }
    // A Date, or another library's decimal.
    const converted: unknown = "toJSON" in value && typeof value.toJSON === "function" ? value.toJSON() : value;
    if (converted !== value) return write(converted);
    const record = (value instanceof Map ? Object.fromEntries(value) : value) as Record<string, unknown>;
    for (const key of Object.keys(record)) {
      if (record[key] !== undefined) text += `${text ? "," : ""}${quoted(key)}:${child(key, record[key])}`;
    }
    return `{${text}}`;
  }

  return write(root);
}
