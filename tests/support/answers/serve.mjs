// Answers the calls on standard input, one a line, with the package that is built in the given folder.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { answerWith } from "./package.mjs";

const load = (entry) => import(pathToFileURL(join(process.argv[2], entry)));
const api = { ...(await load("index.js")), ...(await load("import.js")) };

for (const line of readFileSync(0, "utf8").split("\n")) {
  const answer = JSON.stringify(answerWith(api, JSON.parse(line)));
  // Each answer is out before the next call starts, so that a hang is blamed on the right one.
  await new Promise((resolve) => process.stdout.write(`${answer}\n`, resolve));
}
