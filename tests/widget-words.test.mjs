import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { tsImport } from "tsx/esm/api";

const load = (name) => tsImport(`../pkg-js/src/elements/${name}.ts`, import.meta.url);
const words = Object.assign({}, ...(await Promise.all(["words", "words/common", "words/compare"].map(load))));

// A failure names the words to move to a table that the script has, in the folder words.
test("elements-compare.js has every word that its code names", () => {
  const script = readFileSync("pkg-js/dist/elements-compare.js", "utf8");
  const isNamed = (key) => script.includes(`"${key}"`) || script.includes(`\`${key.split(".")[0]}.\${`);
  const absent = Object.keys(words.allWords()).filter(
    (key) => !(key in words.COMMON_WORDS || key in words.COMPARE_WORDS),
  );
  assert.deepEqual(absent.filter(isNamed), []);
});
