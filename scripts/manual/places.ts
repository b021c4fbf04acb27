// Where the manual's files are: in the repository, and in the site.
import { statSync } from "node:fs";
import { posix } from "node:path";

/** VitePress reads its pages from here: a copy of docs/, with the generated pages added. */
export const PAGES = "manual/pages";
/** The site's folder for the generated reference. */
export const GENERATED = "reference/generated";
/** The site's folder for the pages that show other files of the repository. */
export const REPOSITORY = "repository";

export const isMarkdown = (path: string): boolean => path.endsWith(".md");
export const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** The site's page for a file or folder of the repository. */
export function pageOf(path: string): string {
  if (path.startsWith("docs/") && isMarkdown(path)) return posix.relative("docs", path);
  // VitePress skips a name that starts with a dot, and loses a page whose name has ".html" in it.
  const page = posix.join(REPOSITORY, path.replace(/\.md$/, "").replaceAll(".", "-"));
  return isFolder(path) ? `${page}/index.md` : `${page}.md`;
}

/** What a link on the page `from` points to in the repository. A link that leaves the repository has no target. */
export function targetOf(link: string, from: string): { path: string; anchor: string } | undefined {
  if (/^([a-z][a-z\d+.-]*:|\/\/)/i.test(link)) return undefined;
  const [file = "", anchor = ""] = link.split("#").map(decodeURIComponent);
  const path = file ? posix.join(file.startsWith("/") ? "." : posix.dirname(from), file) : from;
  return { path: path.replace(/\/$/, ""), anchor };
}
