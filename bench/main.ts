// npm run bench -- [SECTION…] [--write]: with --write, the tables go into docs/explanation/performance.md.
import { replaceSection } from "../scripts/docs.js";
import { checkSizes } from "../scripts/size.js";
import { bills } from "./bills.js";
import { demanding } from "./demanding.js";
import { feedMemory } from "./memory.js";
import { scaling } from "./scaling.js";
import { speed } from "./speed.js";
import { widgets } from "./widgets.js";

const sections: Record<string, () => string | Promise<string>> = {
  // First, since a child process starts with the peak memory of its parent.
  bills,
  speed,
  scaling,
  demanding,
  widgets,
  memory: feedMemory,
  size: checkSizes,
};
const named = Object.entries(sections).filter(([name]) => process.argv.includes(name));

for (const [name, measure] of named.length ? named : Object.entries(sections)) {
  const table = await measure();
  console.log(`${table}\n`);
  if (process.argv.includes("--write")) replaceSection("docs/explanation/performance.md", name, table);
}
