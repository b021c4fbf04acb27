// The reference of issue codes, from the doc comments in the core.
import { readFileSync } from "node:fs";

const SOURCE = "core/src/issue/code.rs";
/** A plain comment, which opens a group, or a code with its doc comment. */
const ITEM = /^ {4}\/\/ (?<group>.*)\.$|(?<comment>(?:^ {4}\/\/\/.*\n)*)^ {4}\w+ = "(?<code>.*)",$/gm;

/** The codes that the core does not know, as only the JavaScript around it gives them. */
const OF_JAVASCRIPT: Record<string, string> = {
  internal: "The WebAssembly module failed. That is a fault of gpucost, and not of the input.",
  "invalid-setup": "A widget's own settings cannot be used, or a file that the widget needs did not load.",
  "not-started": "The WebAssembly module is not loaded: `gpucost/slim` needs `init`, or a widget lacks a file.",
};

const group = (title: string): string => `\n## ${title}\n\n| Code | Meaning |\n| --- | --- |`;
const row = (code: string, meaning: string): string => `| \`${code}\` | ${meaning} |`;

export function codesPage(): string {
  const lines = [...readFileSync(SOURCE, "utf8").matchAll(ITEM)].map(({ groups = {} }) => {
    const { code = "", comment } = groups;
    if (groups.group) return group(groups.group);
    if (!comment) throw new Error(`${SOURCE}: the code "${code}" needs a doc comment`);
    return row(code, comment.replace(/\s*\/\/\/\s*/g, " ").trim());
  });
  return [
    "---\npageClass: generated\n---\n",
    "# Error, warning and doubt codes\n",
    "Every [Issue](types.md#issue) and [Reason](types.md#reason) has a `code`, which is never renamed.",
    "Match on the code in your own programs, as the wording of a message may change.",
    "Each code is listed under its usual role, and some also occur in another.",
    ...lines,
    group("Errors of the JavaScript package"),
    ...Object.entries(OF_JAVASCRIPT).map(([code, meaning]) => row(code, meaning)),
  ].join("\n");
}
