// Reads the manual's Markdown: its headings, its links, and which of the links are dead.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import GithubSlugger from "github-slugger";
import MarkdownIt from "markdown-it";
import { isMarkdown, targetOf } from "./places.js";

export interface Source {
  path: string;
  text: string;
  /** The headings' text, without markup. */
  headings: string[];
  links: string[];
  images: string[];
}

const parser = new MarkdownIt({ html: true });

export function readSource(path: string): Source {
  const text = readFileSync(path, "utf8");
  const blocks = parser.parse(text, {});
  const inline = blocks.flatMap((block) => block.children ?? []);
  return {
    path,
    text,
    headings: blocks
      .filter((_, index) => blocks[index - 1]?.type === "heading_open")
      .map(({ children }) => (children ?? []).map(({ content }) => content).join("")),
    links: inline.flatMap((token) => token.attrGet("href") ?? []),
    images: inline.flatMap((token) => token.attrGet("src") ?? []),
  };
}

/** The files and folders that a page links to, and that exist. */
export const linkedFrom = ({ path, links }: Source): string[] =>
  links.flatMap((link) => targetOf(link, path)?.path ?? []).filter(isInRepository);

const isInRepository = (path: string): boolean => !path.startsWith("..") && existsSync(path);

/** The pages under docs/, the README, the changelog, and any other Markdown that they lead to, by path. */
export function readSources(): Map<string, Source> {
  const docs = readdirSync("docs", { recursive: true, encoding: "utf8" }).map((name) => `docs/${name}`);
  const paths = new Set([...docs.filter(isMarkdown).sort(), "README.md", "CHANGELOG.md"]);
  const sources = new Map<string, Source>();
  for (const path of paths) {
    const source = readSource(path);
    sources.set(path, source);
    for (const linked of linkedFrom(source).filter(isMarkdown)) paths.add(linked);
  }
  return sources;
}

/** A line for each link to a file or a heading that does not exist. Anchors are GitHub's, in the site too. */
export function deadLinks(sources: Map<string, Source>): string[] {
  function isDead(link: string, from: string): boolean {
    const target = targetOf(link, from);
    if (!target) return false;
    if (!isInRepository(target.path)) return true;
    const headings = sources.get(target.path)?.headings;
    if (!target.anchor || !headings) return false;
    const slugger = new GithubSlugger();
    return !headings.some((heading) => slugger.slug(heading) === target.anchor);
  }
  return [...sources.values()].flatMap(({ path, links, images }) =>
    [...links, ...images].filter((link) => isDead(link, path)).map((link) => `${path}: dead link to ${link}`),
  );
}
