import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { CostError } from "gpucost";

export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

export const cases = readdirSync("core/tests/cases").flatMap((file) => readJson(`core/tests/cases/${file}`));

/** An amount in ten-thousandths, so that sums are exact. */
export function units(amount) {
  const [whole, fraction = ""] = amount.split(".");
  return BigInt(whole + fraction.padEnd(4, "0"));
}

export const sum = (amounts) => amounts.reduce((total, amount) => total + units(amount), 0n);

export function issuesOf(call) {
  try {
    call();
  } catch (error) {
    assert.ok(error instanceof CostError, error);
    return error.issues;
  }
  assert.fail("nothing was refused");
}

/** Runs a program, and returns its output. Without npm's variables, a nested npm behaves as a user's would. */
export function run(command, args, options = {}) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_TEST)/.test(name),
    ),
  );
  const result = spawnSync(command, args, {
    encoding: "utf8",
    maxBuffer: 1 << 28,
    ...options,
    env: { ...env, ...options.env },
  });
  assert.equal(result.status, 0, `${command} ${args.join(" ")}\n${result.error ?? ""}${result.stdout}${result.stderr}`);
  return result.stdout;
}

export const targetDirectory = resolve(process.env.CARGO_TARGET_DIR ?? "target");

/** A folder outside the checkout, removed at exit. */
export function scratch() {
  const directory = mkdtempSync(join(tmpdir(), "gpucost-"));
  process.on("exit", () => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export function pack() {
  const directory = scratch();
  run("npm", ["pack", "--ignore-scripts", "--pack-destination", directory]);
  return join(directory, readdirSync(directory)[0]);
}

/** A new project with those packages installed. */
export function project(packages, env) {
  const cwd = scratch();
  writeFileSync(join(cwd, "package.json"), '{ "type": "module", "private": true }');
  run("npm", ["install", "--no-audit", "--no-fund", ...packages], { cwd, env });
  return cwd;
}

/** One table as different programs would save it. */
export function savedAs(rows) {
  const plain = rows.map((row) => row.join(",")).join("\n");
  const european = rows.map((row) => row.map((cell) => String(cell).replace(/^(\d+)\.(\d+)$/, "$1,$2")));
  const quoted = (cells) => cells.map((row) => row.map((cell) => `"${cell}"`).join(",")).join("\r\n");
  return {
    plain,
    "semicolons and decimal commas": european.map((row) => row.join(";")).join("\r\n"),
    "quoted decimal commas": quoted(european),
    "a title row and a byte order mark": `\ufeffOur figures, as of today\n\n${plain}\n\n`,
    "sep=": `sep=;\n${rows.map((row) => row.join(";")).join("\n")}`,
    "upper case and spaces": [rows[0].map((name) => name.toUpperCase()), ...rows.slice(1)]
      .map((row) => row.join(" , "))
      .join("\n"),
    "old Mac line ends": plain.replaceAll("\n", "\r"),
    "UTF-16 with tabs": Buffer.from(`\ufeff${plain.replaceAll(",", "\t")}`, "utf16le"),
    "UTF-16, big end first": Buffer.from(`\ufeff${plain}`, "utf16le").swap16(),
  };
}
