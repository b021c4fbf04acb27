// Each recipe of docs/guides/docs-sites.md, built from the page's own samples and opened in a browser.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { serve } from "./support/browser.mjs";
import { pack, project, run } from "./support/helpers.mjs";
import { awaitResults, fencesIn } from "./support/manual.mjs";
import { box, type, visit } from "./support/pages.mjs";
import { needPythonModule, programPath } from "./support/programs.mjs";

const [introduction, ...sections] = readFileSync("docs/guides/docs-sites.md", "utf8").split(/^## /m);
const tarball = pack();

const GENERATORS = {
  VitePress: {
    site: "docs/.vitepress/dist",
    install: (cwd) => {
      for (const name of ["vitepress", "vue", ".bin/vitepress"])
        symlinkSync(resolve("node_modules", name), join(cwd, "node_modules", name));
    },
  },
  MkDocs: { site: "site", install: () => programPath("mkdocs") && needPythonModule("python3-pymdownx", "pymdownx") },
  Sphinx: { site: "site", install: () => programPath("python3-sphinx", "sphinx-build") },
};

/** A sample's first line names its file, in a comment. The commands come last. */
function follow(section, cwd) {
  writeFileSync(join(cwd, "scenario.json"), fencesIn(introduction)[0].code);
  for (const { language, code } of fencesIn(section)) {
    if (language === "console") run("bash", ["-e", "-c", code], { cwd });
    else {
      const path = join(cwd, code.split(/\s/)[1]);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, code);
    }
  }
}

for (const [name, { site, install }] of Object.entries(GENERATORS))
  test(name, async (context) => {
    const cwd = project([tarball]);
    install(cwd);
    follow(
      sections.find((section) => section.startsWith(`${name}\n`)),
      cwd,
    );
    const server = await serve((url) => {
      const path = join(cwd, site, url.split("?")[0].replace(/\/$/, "/index.html"));
      // A theme may name a font or a script on another host, which the test must not ask for.
      const headers = { "content-security-policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:" };
      return existsSync(path)
        ? [readFileSync(path), { ...headers, ...(path.endsWith(".css") && { "content-type": "text/css" }) }]
        : [];
    });
    context.after(server.stop);

    const still = await visit(server.address, { javaScriptEnabled: false });
    assert.match(await still.locator("gpucost-compare").innerText(), /Own is cheapest/);
    assert.ok(await still.locator("gpucost-compare svg").first().isVisible());

    const page = await visit(server.address);
    const widget = page.locator("gpucost-compare");
    await awaitResults(page);
    await type(box(widget, "Utilization"), "10%");
    await widget.locator("[part=verdict]", { hasText: "Rent is cheapest" }).waitFor();
    assert.equal(await widget.count(), 1);
  });
