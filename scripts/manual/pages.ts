// Fills the folder that VitePress reads: the written pages, the generated ones, and the files that they need.
import { appendFileSync, cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { WIDGET_FOLDER } from "../../docs/.vitepress/widgets.js";
import { writeApi } from "./api.js";
import { codesPage } from "./codes.js";
import { commandsPage } from "./commands.js";
import { GENERATED, PAGES, pageOf } from "./places.js";
import { repositoryPages } from "./repository.js";
import { itemsIn } from "./sidebar.js";
import { linkedFrom, type Source } from "./sources.js";

const BROWSER_FILE = /^(loader|elements.*|import|workbook|messages)\.js$|\.wasm$/;

function write(page: string, content: string | Buffer): void {
  mkdirSync(dirname(`${PAGES}/${page}`), { recursive: true });
  writeFileSync(`${PAGES}/${page}`, content);
}

export async function writePages(sources: Source[]): Promise<void> {
  rmSync(PAGES, { recursive: true, force: true });
  // `source` tells the Markdown plugin which file the page's links are relative to.
  for (const { path, text } of sources) write(pageOf(path), `---\nsource: ${JSON.stringify(path)}\n---\n\n${text}`);
  for (const [page, content] of repositoryPages(sources.flatMap(linkedFrom))) write(page, content);

  await writeApi(`${PAGES}/${GENERATED}`);
  // TypeDoc's own index repeats the list below.
  rmSync(`${PAGES}/${GENERATED}/README.md`);
  write(`${GENERATED}/commands.md`, commandsPage());
  write(`${GENERATED}/codes.md`, codesPage());
  const list = itemsIn(GENERATED).map(({ text, link }) => `- [${text}](/docs${link})\n`);
  appendFileSync(`${PAGES}/reference/index.md`, `\n${list.join("")}`);

  for (const name of readdirSync("pkg-js/dist").filter((name) => BROWSER_FILE.test(name)))
    cpSync(`pkg-js/dist/${name}`, `${PAGES}/public/${WIDGET_FOLDER}/${name}`);
}
