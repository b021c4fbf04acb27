// Reading a workbook, changing its inputs, and having LibreOffice work it out anew.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { run, scratch } from "./helpers.mjs";
import { programPath } from "./programs.mjs";

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
const decoded = (xml) => xml?.replace(/&(\w+);/g, (_, name) => ENTITIES[name]);
const inside = (xml, tag) => decoded(xml.match(new RegExp(`<${tag}(?: [^>]*)?>(.*?)</${tag}>`, "s"))?.[1]);
const INPUTS_FILE = "xl/worksheets/sheet2.xml";

function cellsOf(xml, strings) {
  const cells = {};
  for (const [, address, attributes, content] of xml.matchAll(/<c r="(\w+)"([^>]*?)(?:\/>|>(.*?)<\/c>)/gs)) {
    const [type, stored] = [attributes.match(/t="(\w+)"/)?.[1], inside(content ?? "", "v")];
    if (stored === undefined) continue;
    const value = type === "s" ? strings[stored] : (type ?? "n") === "n" ? Number(stored) : stored;
    cells[address] = { value, formula: inside(content, "f"), isError: type === "e" };
  }
  return cells;
}

/** `sheets` has each sheet's cells by address. */
export function open(bytes) {
  const files = unzipSync(bytes);
  const text = (name) => strFromU8(files[name]);
  const strings = [...text("xl/sharedStrings.xml").matchAll(/<si>(.*?)<\/si>/gs)].map(([, xml]) => inside(xml, "t"));
  const names = [...text("xl/workbook.xml").matchAll(/<sheet name="(.*?)"/g)].map(([, name]) => decoded(name));
  const sheets = Object.fromEntries(
    names.map((name, index) => [name, cellsOf(text(`xl/worksheets/sheet${index + 1}.xml`), strings)]),
  );
  const named = (name) => {
    const [, target] = text("xl/workbook.xml").match(new RegExp(`name="${name}"[^>]*>(.*?)<`));
    const [, sheet, address] = decoded(target).match(/^'?(.*?)'?!([$\w]+)$/);
    return sheets[sheet][address.replaceAll("$", "")].value;
  };
  /** The cells of the row whose first has that text, by column. */
  const row = (sheet, label) => {
    const number = Object.keys(sheets[sheet])
      .find((at) => /^A\d/.test(at) && sheets[sheet][at].value === label)
      ?.slice(1);
    const own = Object.entries(sheets[sheet]).filter(([address]) => address.match(/\d+/)[0] === number);
    return Object.fromEntries(own.map(([address, { value }]) => [address.match(/\D+/)[0], value]));
  };
  const rows = Object.keys(sheets.Inputs).flatMap((address) => address.match(/^C(\d+)$/)?.[1] ?? []);
  const inputs = rows.slice(1).map((number) => {
    const [label, unit, value, kind, source, date, grade, path] = [..."ABCDEFGH"].map(
      (at) => sheets.Inputs[at + number]?.value,
    );
    return { address: `C${number}`, label, unit, value, kind, source, date, grade, path };
  });
  return { files, names, sheets, named, row, inputs };
}

/** With those values typed over its inputs, by path. */
export function withInputs(bytes, values) {
  const { files, inputs } = open(bytes);
  let xml = strFromU8(files[INPUTS_FILE]);
  for (const [path, value] of Object.entries(values)) {
    const { address } = inputs.find((input) => input.path === path && input.kind === "input");
    xml = xml.replace(new RegExp(`(<c r="${address}"[^>]*><v>)[^<]*`), (_, start) => start + value);
  }
  return zipSync({ ...files, [INPUTS_FILE]: strToU8(xml) }, { level: 1 });
}

/** The stored results are taken out first, so that none can be kept. */
export function recalculated(workbooks) {
  const folder = scratch();
  mkdirSync(join(folder, "in"));
  const names = workbooks.map((bytes, index) => {
    const withoutResults = ([name, content]) => [
      name,
      strToU8(strFromU8(content).replace(/<\/f><v>.*?<\/v>/gs, "</f>")),
    ];
    const files = Object.fromEntries(Object.entries(unzipSync(bytes)).map(withoutResults));
    writeFileSync(join(folder, "in", `${index}.xlsx`), zipSync(files, { level: 1 }));
    return `${index}.xlsx`;
  });
  const soffice = programPath("libreoffice-calc-nogui", "soffice");
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile"))}`;
  // It takes no more files than about 250 at once.
  for (let first = 0; first < names.length; first += 200) {
    const files = names.slice(first, first + 200).map((name) => join(folder, "in", name));
    run(soffice, [profile, "--headless", "--convert-to", "xlsx", "--outdir", folder, ...files]);
  }
  return names.map((name) => open(readFileSync(join(folder, name))));
}
