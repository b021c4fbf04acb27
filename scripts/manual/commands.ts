// The reference of commands and flags, from what `gpucost help` prints.
import { output } from "../shell.js";

const help = (...topic: string[]): string => output(process.execPath, "pkg-js/dist/cli.js", "help", ...topic).trim();

const prose = (text: string): string => text.replace(/\s+/g, " ").replace(/[<>|*_]/g, "\\$&");
const code = (text: string): string => `\`\`\`sh\n${text.replace(/^ {2}/gm, "")}\n\`\`\``;

function flagRow(entry: string): string {
  const [flag = "", ...meaning] = entry.trim().split(/\s{2,}/);
  return `| \`${flag.replaceAll("|", "\\|")}\` | ${prose(meaning.join(" "))} |`;
}

/** A paragraph of a command's help is its usage, a titled list of flags, an example, or prose. */
function paragraph(text: string): string {
  if (text.startsWith("Usage: ")) return code(text.slice("Usage: ".length));
  const [, title, body] = text.match(/^(.*):\n( {2}[\s\S]*)/) ?? [];
  if (!title || !body) return prose(text);
  if (!body.startsWith("  -")) return `${title}:\n\n${code(body)}`;
  return [`| ${title} | Meaning |`, "| --- | --- |", ...body.split(/\n(?= {2}-)/).map(flagRow)].join("\n");
}

export function commandsPage(): string {
  const names = [...help().matchAll(/^ {2}gpucost (\S+)/gm)].map(([, name = ""]) => name);
  return [
    "---\npageClass: generated\n---",
    "# Commands and flags",
    "Every command, as `gpucost help COMMAND` describes it. A `FILE` of `-` is standard input.",
    ...names.flatMap((name) => [`## gpucost ${name}`, ...help(name).split("\n\n").map(paragraph)]),
  ].join("\n\n");
}
