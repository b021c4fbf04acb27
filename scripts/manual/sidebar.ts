// The site's sidebar. A page joins it by being in one of the folders, under the title of its first heading.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import type { DefaultTheme } from "vitepress";
import { GENERATED, isMarkdown, PAGES, pageOf } from "./places.js";

/** The reading order in each folder. A page that is not named here comes after these. */
const ORDER: Record<string, string> = {
  tutorials: "own-or-rent quote-page publish",
  guides:
    "compare-quotes cloud-bill capacity-mix training serving extra-costs finance workbook own-prices " +
    "rate-cards quote-form margin embed widgets docs-sites javascript testing",
  reference: "index command-line elements defaults catalog usage-files bills model-configs measurements",
  explanation: "cost-model verdict training-model serving-model performance",
  [GENERATED]: "types element-types commands codes gpucost",
};

export interface Item {
  text: string;
  link: string;
}

function item(page: string): Item {
  const title = readFileSync(`${PAGES}/${page}`, "utf8").match(/^# (.*)/m)?.[1];
  if (!title) throw new Error(`${page} needs a first heading`);
  // VitePress takes the text as HTML.
  return { text: title.replaceAll("`", "").replaceAll("<", "&lt;"), link: `/${page}` };
}

export function itemsIn(folder: string): Item[] {
  const names = existsSync(`${PAGES}/${folder}`) ? readdirSync(`${PAGES}/${folder}`).filter(isMarkdown) : [];
  const ordered = (ORDER[folder] ?? "").split(" ").map((name) => `${name}.md`);
  return [...new Set([...ordered.filter((name) => names.includes(name)), ...names.sort()])].map((name) =>
    item(posix.join(folder, name)),
  );
}

const isEntry = ({ text }: Item): boolean => text.startsWith("gpucost");

export function sidebar(): DefaultTheme.SidebarItem[] {
  const generated = itemsIn(GENERATED);
  const functions = { text: "Functions", collapsed: true, items: generated.filter(isEntry) };
  return [
    { text: "Tutorials", items: itemsIn("tutorials") },
    { text: "How-to guides", items: itemsIn("guides") },
    { text: "Reference", items: [...itemsIn("reference"), ...generated.filter((page) => !isEntry(page)), functions] },
    { text: "How it works", items: itemsIn("explanation") },
    {
      text: "Project",
      items: [...itemsIn(".").filter(({ link }) => link !== "/index.md"), item(pageOf("CHANGELOG.md"))],
    },
  ];
}
