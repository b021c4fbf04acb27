// A build of gpucost that answers calls in a process of its own, so that a crash or a hang costs one answer.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { bytesOf } from "./package.mjs";

const SERVE = fileURLToPath(new URL("serve.mjs", import.meta.url));
const PATIENCE_MS = 60_000;

const digestOf = (parts) => parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");

function nativeLine({ call, args, catalog, file }) {
  const fields = [call, ...args.map((argument) => JSON.stringify(argument))];
  if (catalog) fields.push(`catalog=${JSON.stringify(catalog)}`);
  if (file !== undefined) fields.push(`file=${bytesOf(file).toString("hex")}`);
  return fields.join("\t");
}

function answerLines([command, ...args], lines) {
  const answers = [];
  while (answers.length < lines.length) {
    const input = lines.slice(answers.length).join("\n");
    const child = spawnSync(command, args, { input, encoding: "utf8", maxBuffer: 1 << 29, timeout: PATIENCE_MS });
    if (child.status !== 0 && !child.signal) throw new Error(`${command} failed: ${child.error ?? child.stderr}`);
    const finished = child.stdout.split("\n").slice(0, -1);
    answers.push(...finished.map((line) => JSON.parse(line)));
    if (finished.length) continue;
    const code = child.error?.code === "ETIMEDOUT" ? "hung" : "crashed";
    answers.push({ issues: [{ path: "", code, message: child.stderr }] });
  }
  return answers;
}

/** The package lists entries, and so has no empty sections. */
function withoutEmptySections({ call }, answer) {
  if (!call.startsWith("catalog.") || !answer.result) return answer;
  return { result: Object.fromEntries(Object.entries(answer.result).filter(([, entries]) => entries.length)) };
}

/** `path` is a built checkout, or the `call` program of `tools`. Each answer is `{ result }` or `{ issues }`. */
export function openBuild(path) {
  const isPackage = statSync(path).isDirectory();
  const dist = resolve(path, "pkg-js/dist");
  const files = isPackage ? readdirSync(dist).filter((name) => /\.(js|wasm)$/.test(name)) : [];
  const command = isPackage ? [process.execPath, SERVE, dist] : [resolve(path)];
  const lineOf = isPackage ? (call) => JSON.stringify(call) : nativeLine;
  return {
    id: digestOf(isPackage ? files.map((name) => readFileSync(join(dist, name))) : [readFileSync(path)]),
    answerAll: (calls) =>
      answerLines(command, calls.map(lineOf)).map((answer, index) => withoutEmptySections(calls[index], answer)),
  };
}

/** The same build, with its answers kept in the temporary folder. */
export function cached({ id, answerAll }) {
  const folder = join(tmpdir(), "gpucost-answers");
  mkdirSync(folder, { recursive: true });
  return {
    id,
    answerAll(calls) {
      const path = join(folder, `${digestOf([id, JSON.stringify(calls)])}.json.gz`);
      if (existsSync(path)) return JSON.parse(gunzipSync(readFileSync(path)));
      const answers = answerAll(calls);
      writeFileSync(`${path}.${process.pid}`, gzipSync(JSON.stringify(answers), { level: 1 }));
      renameSync(`${path}.${process.pid}`, path);
      return answers;
    },
  };
}
