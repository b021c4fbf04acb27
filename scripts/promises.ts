// Lists the public API of the crate, the package and the widgets, one item a line, and checks it against the promised one.
// With --write it adds what is new. A line that is gone is a broken promise, and is never dropped here.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import ts from "typescript";
import { codes } from "./promised/codes.js";
import { rust } from "./promised/rust.js";
import { widgets } from "./promised/widgets.js";
import { output, run, targetDirectory } from "./shell.js";

const SNAPSHOT = "tests/promises/api.txt";

/** A line for each part of each member's type, so that an element can gain one. */
function globals({ body }: ts.ModuleDeclaration, text: (node: ts.Node) => string): string[] {
  const interfaces = body && ts.isModuleBlock(body) ? body.statements.filter(ts.isInterfaceDeclaration) : [];
  return interfaces.flatMap(({ name, members }) =>
    members.filter(ts.isPropertySignature).flatMap(({ name: key, type }) => {
      const parts = type && ts.isIntersectionTypeNode(type) ? type.types : [type ?? key];
      return parts.map((part) => `ts ${name.text}[${text(key)}] & ${text(part)}`);
    }),
  );
}

function typescript(): string[] {
  const entries = readdirSync("pkg-js/dist/types/entries").filter((name) =>
    /^(slim|import|workbook|elements)\./.test(name),
  );
  const files = ["api", "types", "element-types", "engine", "error"]
    .map((name) => `${name}.d.ts`)
    .concat(entries.map((name) => `entries/${name}`));
  const printer = ts.createPrinter({ removeComments: true });
  return files.flatMap((name) => {
    const file = ts.createSourceFile(name, readFileSync(`pkg-js/dist/types/${name}`, "utf8"), ts.ScriptTarget.Latest);
    const text = (node: ts.Node): string => printer.printNode(ts.EmitHint.Unspecified, node, file).replace(/\s+/g, " ");
    return file.statements.flatMap((node) => {
      if (ts.isModuleDeclaration(node)) return globals(node, text);
      if (ts.isInterfaceDeclaration(node)) return node.members.map((member) => `ts ${node.name.text}: ${text(member)}`);
      if (ts.isTypeAliasDeclaration(node) && ts.isUnionTypeNode(node.type))
        return node.type.types.map((type) => `ts ${node.name.text} = ${text(type)}`);
      return ts.isImportDeclaration(node) || ts.isExportDeclaration(node) ? [] : [`ts ${text(node)}`];
    });
  });
}

function commandLine(): string[] {
  const usages = [...output("node", "pkg-js/dist/cli.js", "help").matchAll(/^ {2}gpucost (\S+)(.*)/gm)];
  return usages.flatMap(([, name, usage = ""]) =>
    ["", ...(usage.match(/ ?--[a-z-]+/g) ?? [])].map((flag) => `cli ${name} ${flag.trim()}`.trim()),
  );
}

const entries = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).exports).map((entry) => `export ${entry}`);
const promised = new Set(readFileSync(SNAPSHOT, "utf8").split("\n").filter(Boolean));
run("cargo", "doc", "--quiet", "--locked", "--no-deps", "--package", "gpucost", "--features", "schema,workbook");
const current = new Set([
  ...rust(`${targetDirectory}/doc/gpucost`),
  ...typescript(),
  ...commandLine(),
  ...entries,
  ...codes(promised),
  ...(await widgets()),
]);
const gone = [...promised].filter((line) => !current.has(line));
const added = [...current].filter((line) => !promised.has(line));

if (gone.length) throw new Error(`These were promised, and are gone or changed:\n${gone.join("\n")}`);
if (process.argv.includes("--write")) writeFileSync(SNAPSHOT, `${[...current].sort().join("\n")}\n`);
else if (added.length) throw new Error(`These are new; \`npm run promise\` records them:\n${added.join("\n")}`);
