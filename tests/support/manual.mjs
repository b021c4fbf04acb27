// The manual's Markdown, and its samples in a browser.
import { readdirSync, readFileSync } from "node:fs";

export const writtenPages = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync("docs", { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .sort()
    .map((name) => `docs/${name}`),
];

/** The fenced blocks of some Markdown, with those that are indented in a list. */
export const fencesIn = (text) =>
  [...text.matchAll(/^( *)(`{3,})(\w*)[^\n]*\n(.*?)^\1\2$/gms)].map(([, indent, , language, code]) => ({
    language,
    code: code.replace(new RegExp(`^${indent}`, "gm"), ""),
  }));

export const fencesOf = (page) => fencesIn(readFileSync(page, "utf8"));

/** Scrolls to each widget on a page, and waits until it has a result. */
export async function awaitResults(page) {
  const widgets = ["compare", "quote", "mix", "training", "serving"].map((name) => `gpucost-${name}`);
  for (const widget of await page.locator(widgets.join()).elementHandles()) {
    await widget.evaluate((element) => element.scrollIntoView());
    await page.waitForFunction((element) => element.result, widget);
  }
}
