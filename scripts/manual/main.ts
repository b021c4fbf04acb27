// npm run manual -- [--base /SUB/PATH/]: builds the manual into manual/site, unless that is up to date.
// With --demo, it builds the copy that the example server serves. With MANUAL_DRAFT=1, dead links are only listed.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix, resolve } from "node:path";
import { parseArgs } from "node:util";
import { say, tool } from "../shell.js";
import { isFolder } from "./places.js";
import { deadLinks, linkedFrom, readSources } from "./sources.js";

const { values } = parseArgs({ options: { base: { type: "string" }, demo: { type: "boolean" } } });
const base = posix.join("/", values.demo ? "manual" : (values.base ?? ""), "/");
const folder = values.demo ? "manual/demo" : "manual/site";

const sources = readSources();
const dead = deadLinks(sources);
for (const line of dead) console.error(line);
if (dead.length && !process.env.MANUAL_DRAFT) process.exit(1);

/** A checksum of all that the site is made from. */
function checksum(): string {
  const inside = (path: string, recursive: boolean): string[] =>
    isFolder(path) ? readdirSync(path, { recursive, encoding: "utf8" }).map((name) => `${path}/${name}`) : [path];
  const files = [
    ...["docs", "scripts/manual", "pkg-js/dist", "core/src/issue"].flatMap((path) => inside(path, true)),
    ...[...sources.keys(), ...[...sources.values()].flatMap(linkedFrom)].flatMap((path) => inside(path, false)),
    "package.json",
    "package-lock.json",
  ];
  const hash = createHash("sha256").update(base);
  for (const path of files) hash.update(path).update(isFolder(path) ? "" : readFileSync(path));
  return hash.digest("hex");
}

const [stamp, current] = [`${folder}.checksum`, checksum()];
if (!(existsSync(`${folder}/index.html`) && existsSync(stamp) && readFileSync(stamp, "utf8") === current)) {
  say("Building the manual");
  const { writePages } = await import("./pages.js");
  await writePages([...sources.values()]);
  // A build that fails halfway must not pass for the earlier one.
  writeFileSync(stamp, "");
  tool("vitepress", "build", "docs", "--base", base, "--outDir", resolve(folder));
  writeFileSync(stamp, current);
}
if (!values.demo) say(`The manual is in ${folder}, to be served at ${base}`);
