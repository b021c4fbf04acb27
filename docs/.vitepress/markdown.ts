// What the site adds to plain Markdown.
import { existsSync } from "node:fs";
import { posix } from "node:path";
import type { MarkdownEnv, MarkdownRenderer } from "vitepress";
import { isMarkdown, PAGES, pageOf, targetOf } from "../../scripts/manual/places.js";
import { WIDGET_FOLDER } from "./widgets.js";

/** Only a draft can have an image that is missing. */
const imageAddress = (path: string, source: string): string =>
  existsSync(path) ? posix.relative(posix.dirname(`${PAGES}/${pageOf(source)}`), path) : "data:,";

/** Points a written page's links at the site's pages, and its images at the repository's files. */
export function repositoryLinks(md: MarkdownRenderer): void {
  md.core.ruler.push("repository-links", ({ tokens, env }) => {
    const source: unknown = env.frontmatter?.source;
    if (typeof source !== "string") return;
    for (const token of tokens.flatMap((block) => block.children ?? [])) {
      const link = token.attrGet("href") ?? token.attrGet("src");
      const target = link && !link.startsWith("#") && targetOf(link, source);
      if (!target) continue;
      const { path, anchor } = target;
      if (token.type === "image") token.attrSet("src", imageAddress(path, source));
      else token.attrSet("href", `/${pageOf(path)}${anchor && isMarkdown(path) ? `#${anchor}` : ""}`);
    }
  });
}

/** Shows the elements of an `html live` fence under its code. */
export function liveFences(md: MarkdownRenderer): void {
  const { fence } = md.renderer.rules;
  md.renderer.rules.fence = (tokens, index, options, env: MarkdownEnv, self) => {
    const { info = "", content = "" } = tokens[index] ?? {};
    const code = fence?.(tokens, index, options, env, self) ?? "";
    if (info.trim() !== "html live") return code;
    const widgets = posix.relative(posix.dirname(env.relativePath), WIDGET_FOLDER);
    const html = content
      .replace(/<script\b[^>]*\ssrc=[^>]*>\s*<\/script>/g, "")
      .replace(/="(?:[^"]*\/)?((?:import|workbook)\.js)"/g, `="${widgets}/$1"`);
    // Vue would drop <script> and <style> from a template. It leaves the content of v-html alone.
    return `${code}<div class="live-sample" v-html="${md.utils.escapeHtml(JSON.stringify(html))}"></div>\n`;
  };
}

/** Keeps Vue from reading `{{` in text and code spans as the start of an expression. */
export function literalBraces(md: MarkdownRenderer): void {
  for (const type of ["text", "code_inline"]) {
    const render = md.renderer.rules[type];
    md.renderer.rules[type] = (...args) => render?.(...args).replaceAll("{{", "&#123;&#123;") ?? "";
  }
}
