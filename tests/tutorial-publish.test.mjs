// The tutorial's own commands make a post that does what the tutorial says.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { serve } from "./support/browser.mjs";
import { run, scratch } from "./support/helpers.mjs";
import { fencesOf } from "./support/manual.mjs";
import { keyIn, resultOf, visit } from "./support/pages.mjs";

test("the post names owning, and AWS once the reader types 20%", async (context) => {
  const cwd = scratch();
  mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
  symlinkSync(resolve("."), join(cwd, "node_modules/gpucost"));
  symlinkSync(resolve("pkg-js/dist/cli.js"), join(cwd, "node_modules/.bin/gpucost"));
  for (const { language, code } of fencesOf("docs/tutorials/publish.md"))
    if (language === "sh") run("bash", ["-ec", code], { cwd });
  const site = await serve((path) => {
    const file = join(cwd, "site", path === "/" ? "index.html" : path);
    return existsSync(file) ? readFileSync(file) : undefined;
  });
  context.after(site.stop);

  const plain = await visit(site.address, { javaScriptEnabled: false });
  assert.match(
    await plain.locator("body").innerText(),
    /busy 70% of the time, the cheaper choice is Owning.*Owning is cheapest/s,
  );
  const page = await visit(site.address);
  await resultOf(page);
  await keyIn(page.getByRole("spinbutton"), "20%\n");
  await resultOf(page);
  assert.equal(await page.locator("gpucost-value").innerText(), "AWS on demand");
});
