// Pages for the files and folders that the manual links to, so that the site needs no code host.
import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { isFolder, isMarkdown, pageOf } from "./places.js";

/** A larger file is offered as a download, as highlighting it would slow the build. */
const MOST_SHOWN_BYTES = 60_000;
/** A larger folder is listed, and its files get no pages. */
const MOST_SHOWN_FILES = 25;
const LANGUAGES: Record<string, string> = {
  ".cjs": "js",
  ".css": "css",
  ".html": "html",
  ".js": "js",
  ".json": "json",
  ".mjs": "js",
  ".rs": "rust",
  ".toml": "toml",
  ".ts": "ts",
  ".tsx": "tsx",
};

const entriesOf = (folder: string): string[] => readdirSync(folder).map((name) => posix.join(folder, name));

function filesShownWith(folder: string): string[] {
  const files = entriesOf(folder).filter((path) => !isFolder(path) && !isMarkdown(path));
  return files.length <= MOST_SHOWN_FILES ? files : [];
}

/** The pages and downloads for those paths of the repository, by their path among VitePress's sources. */
export function repositoryPages(linked: string[]): Map<string, string | Buffer> {
  const paths = new Set([...linked, ...linked.filter(isFolder).flatMap(filesShownWith)]);
  const files = new Map<string, string | Buffer>();

  function listItem(path: string): string {
    const name = `\`${posix.basename(path)}${isFolder(path) ? "/" : ""}\``;
    return paths.has(path) ? `- [${name}](/${pageOf(path)})` : `- ${name}`;
  }

  function contentOf(path: string): string {
    if (isFolder(path)) return entriesOf(path).map(listItem).join("\n");
    const bytes = readFileSync(path);
    if (bytes.length <= MOST_SHOWN_BYTES && isUtf8(bytes)) {
      const fence = "`".repeat(8);
      return `${fence}${LANGUAGES[posix.extname(path)] ?? "text"}\n${String(bytes).trimEnd()}\n${fence}`;
    }
    const name = posix.basename(path);
    files.set(posix.join("public", pageOf(path), "..", name), bytes);
    return `<a href="${name}" download>Download this file</a>`;
  }

  for (const path of paths)
    if (!isMarkdown(path))
      files.set(
        pageOf(path),
        `---\nsearch: false\naside: false\nnext: false\n---\n\n# \`${path}\`\n\n${contentOf(path)}\n`,
      );
  return files;
}
