// Follows docs/tutorials/quote-page.md. Its server keeps running, so its files are in `javascript` blocks, which the
// test of the samples skips.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { run, scratch } from "./support/helpers.mjs";
import { box, press, resultOf, type, visit } from "./support/pages.mjs";

const tutorial = readFileSync("docs/tutorials/quote-page.md", "utf8");
const cwd = scratch();
mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
symlinkSync(resolve("."), join(cwd, "node_modules/gpucost"));
symlinkSync(resolve("pkg-js/dist/cli.js"), join(cwd, "node_modules/.bin/gpucost"));

const [, script, shown] = tutorial.match(/^```sh\n(.*?)^```\n\n```text\n(.*?)^```/ms);
const printed = run("bash", ["-e", "-o", "pipefail", "-c", script], { cwd });
for (const [, name, code] of tutorial.matchAll(/as `(\S+)`:\n\n```javascript\n(.*?)^```/gms))
  writeFileSync(join(cwd, name), code);

const env = { ...process.env, PORT: "0" };
const server = spawn("node", ["server.mjs"], { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
after(() => server.kill());
const address = String(await once(server.stdout, "data")).trim();

async function submit(page) {
  await press(page, "Request this quote");
  return page.locator("body > pre").innerText();
}

test("the command line and the page give the same total", async () => {
  assert.equal(printed.slice(0, shown.length), shown);
  assert.match(printed, /\$350,400\.00/);
  const page = await visit(address);
  assert.equal(Number((await resultOf(page)).total), 16 * 8760 * 2.5);
  await page.locator("[part=verdict]").waitFor();
  assert.deepEqual(page.logged, []);
});

test("a changed order is accepted", async () => {
  const page = await visit(address);
  await type(box(page, "GPUs"), "32");
  await page.getByRole("combobox", { name: "Term" }).selectOption({ label: "24 months" });
  await resultOf(page);
  const answer = await submit(page);
  assert.equal(answer, `Accepted: ${(32 * 2 * 8760 * 2.5 * 0.9).toFixed(2)}`);
  assert.ok(tutorial.includes(answer));
});

test("an unreadable quote is refused", async () => {
  for (const body of ["", "quote={", "quote={}"])
    assert.ok([400, 422].includes((await fetch(address, { method: "POST", body })).status), body);
});

test("a quote at an old price is refused", async () => {
  const page = await visit(address);
  await resultOf(page);
  const card = join(cwd, "card.json");
  writeFileSync(card, readFileSync(card, "utf8").replace("2.5", "3"));
  assert.match(await submit(page), /^Refused\n.*420480\.00/s);
});
