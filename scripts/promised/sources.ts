import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** All the Rust and TypeScript in a folder and below it, as one text. */
export function sourcesIn(folder: string): string {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(rs|ts)$/.test(name))
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .join("\n");
}
