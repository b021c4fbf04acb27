import { createRequire } from "node:module";
import { parseArgs } from "node:util";
import { CostError } from "gpucost";
import { type Command, DEMAND_USAGE } from "./command.js";
import { commands } from "./commands.js";
import { readJson, UsageError } from "./files.js";
import { describe, printable } from "./text.js";

const SHARED_USAGE = "[--json] [--catalog FILE] [--help]";

function help(): string {
  const lines = Object.entries(commands).map(
    ([name, { usage, summary }]) => `  gpucost ${name} ${usage}\n      ${summary}`,
  );
  return `What GPU work costs, owned or rented.

${lines.join("\n")}

A FILE of - is standard input. Every command also takes:
  --json            print the function's result
  --catalog FILE    lay your own prices over the built-in ones

--demand FILE makes a usage file the scenario's workload, and takes the flags of gpucost demand.
RANGES is a JSON file such as {"/workload/utilization": {"low": "50%", "high": "90%"}}`;
}

function parse(name: string, command: Command, args: string[]): { words: string[]; flags: Record<string, string> } {
  const usage = `${command.usage} ${SHARED_USAGE} ${command.usage.includes("--demand") ? DEMAND_USAGE : ""}`;
  const declared = [...usage.matchAll(/(\[?)--([a-z-]+)( [A-Z])?/g)];
  const options = Object.fromEntries(
    declared.map(([, , flag, value]) => [flag, { type: value ? "string" : "boolean" }]),
  );
  const wrong = (reason: string): UsageError => new UsageError(`${reason}\nUsage: gpucost ${name} ${command.usage}`);
  // Not strict, because that refuses a negative number as a value.
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true, strict: false });
  if (values.help) return { words: [], flags: { help: "" } };
  for (const [flag, value] of Object.entries(values)) {
    if (!Object.hasOwn(options, flag)) throw wrong(`--${flag} is not known here`);
    if (typeof value !== options[flag].type) throw wrong(`--${flag} ${value === true ? "needs a" : "takes no"} value`);
  }
  const absent = declared.find(([, bracket, flag = ""]) => !bracket && !(flag in values));
  if (absent) throw wrong(`--${absent[2]} is required`);
  if ((command.usage.startsWith("FILE ") || command.usage === "FILE") && positionals.length !== 1)
    throw wrong("name one file, or - for standard input");
  return {
    words: positionals,
    flags: Object.fromEntries(Object.entries(values).map(([flag, value]) => [flag, String(value)])),
  };
}

async function main([name = "help", ...args]: string[]): Promise<string> {
  if (["help", "--help", "-h"].includes(name)) return help();
  if (["--version", "-v"].includes(name)) return createRequire(import.meta.url)("gpucost/package.json").version;
  const command = Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (!command) throw new UsageError(`"${name}" is not a command; use one of: ${Object.keys(commands).join(", ")}`);
  const { words, flags } = parse(name, command, args);
  if ("help" in flags) return help();

  const options = flags.catalog ? { catalog: await readJson<object>(flags.catalog) } : {};
  const printout = await command.run({ words, file: words[0] ?? "", flags, options });
  if (printout.hasFailed) process.exitCode = 1;
  if (flags.json) return JSON.stringify(printout.result, null, 2);
  return ((flags.csv && printout.csv) || (flags.markdown && printout.markdown) || printout.text)();
}

// A pipe that closes early, as `head` does, is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  const text = await main(process.argv.slice(2));
  process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);
} catch (error) {
  if (error instanceof CostError) console.error(error.issues.map((issue) => printable(describe(issue))).join("\n"));
  else if (error instanceof UsageError) console.error(error.message);
  else throw error;
  process.exitCode = 1;
}
