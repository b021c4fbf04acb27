// Read by `npm run manual`, after it has filled the folder of pages.
import { resolve } from "node:path";
import { slug } from "github-slugger";
import { defineConfig } from "vitepress";
import { PAGES } from "../../scripts/manual/places.js";
import { itemsIn, sidebar } from "../../scripts/manual/sidebar.js";
import { literalBraces, liveFences, repositoryLinks } from "./markdown.js";

const SECTIONS = { Tutorials: "tutorials", Guides: "guides", Reference: "reference", "How it works": "explanation" };

export default defineConfig({
  title: "gpucost",
  description: "What GPU work costs, owned or rented",
  lang: "en",
  srcDir: resolve(PAGES),
  cacheDir: resolve("manual/cache"),
  metaChunk: true,
  ignoreDeadLinks: process.env.MANUAL_DRAFT ? true : "localhostLinks",
  // Without an icon, a browser asks for one at the host's root.
  head: [["link", { rel: "icon", href: "data:," }]],
  markdown: {
    // Anchors and braces mean what they mean on a code host.
    anchor: { slugify: (heading) => slug(heading) },
    attrs: { disable: true },
    config: (md) => md.use(repositoryLinks).use(liveFences).use(literalBraces),
  },
  vite: { build: { chunkSizeWarningLimit: 2000 } },
  themeConfig: {
    // The detailed view would copy a page's live widgets into the results.
    search: { provider: "local", options: { detailedView: true } },
    nav: Object.entries(SECTIONS).map(([text, folder]) => ({
      text,
      link: itemsIn(folder)[0]?.link ?? "/",
      activeMatch: `^/${folder}/`,
    })),
    sidebar: sidebar(),
  },
});
