// The manual's site, as `npm run manual` and `npm run demo` build it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { dirname, join, resolve } from "node:path";
import { after, describe, test } from "node:test";
import { demo, serve } from "./support/browser.mjs";
import { readJson, run, scratch } from "./support/helpers.mjs";
import { awaitResults, writtenPages } from "./support/manual.mjs";

const BUILD = [resolve("node_modules/.bin/tsx"), [resolve("scripts/manual/main.ts")]];
run(...BUILD);
run(BUILD[0], [...BUILD[1], "--demo"]);

const { box, textOf, visit } = await import("./support/pages.mjs");
const example = await demo();
const host = await serve((url) => {
  const path = join("manual/site", url.replace(/\/$/, "/index.html"));
  return existsSync(path) ? [readFileSync(path), path.endsWith(".css") ? { "content-type": "text/css" } : {}] : [];
});
after(() => Promise.all([example.stop(), host.stop()]));

const filesIn = (folder, extension) =>
  readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(extension));
const built = (page) => readFileSync(`manual/site/${page}`, "utf8");
const generated = (name) => built(`reference/generated/${name}.html`).match(/<main.*<\/main>/s)[0];
const assertHas = (text, wanted, where) =>
  assert.deepEqual(
    wanted.filter((part) => !text.includes(part)),
    [],
    where,
  );

for (const [where, address] of [
  ["at a host's root", host.address],
  ["under a sub-path", `${example.address}manual/`],
]) {
  describe(where, () => {
    test("a live widget gives a verdict, and does so once after each navigation", async () => {
      const page = await visit(address);
      await page.locator(".live-sample").scrollIntoViewIfNeeded();
      const verdict = await textOf(page, "verdict");
      assert.match(verdict, /Own/);
      await page.evaluate(() => Object.assign(window, { isSameDocument: true }));
      await page.getByRole("link", { name: "Reference overview" }).click();
      await page.getByRole("heading", { name: "Reference overview" }).waitFor();
      await page.locator(".VPNavBarTitle a").click();
      await page.locator(".live-sample").scrollIntoViewIfNeeded();
      assert.equal(await textOf(page, "verdict"), verdict);
      assert.deepEqual(
        [await page.evaluate("isSameDocument"), await page.locator("gpucost-compare").count(), page.logged],
        [true, 1, []],
      );
      assert.equal(await page.locator("script[src*='/gpucost/']").count(), 1);
      assert.ok(page.asked.every((path) => path.startsWith(new URL(address).pathname) || !path.startsWith("/")));
    });

    test("search finds a generated entry, and leads to it", async () => {
      const page = await visit(address);
      await page.getByRole("button", { name: "Search" }).click();
      await page.getByRole("searchbox").fill("discountRate");
      await page.locator(".result[href$='generated/types.html#scenario']").waitFor();
      await page.getByRole("searchbox").fill("thin-lead-in");
      await page.locator(".result[href*='generated/codes']").first().click();
      await page.locator("main").getByText("thin-lead-in").waitFor();
      assert.deepEqual(page.logged, []);
    });
  });
}

test("every live sample runs in the site", async () => {
  for (const name of filesIn("manual/site", ".html").filter((name) => built(name).includes('class="live-sample"'))) {
    const page = await visit(`${example.address}manual/${name}`);
    await awaitResults(page);
    assert.deepEqual(page.logged, [], name);
    await page.close();
  }
});

test("a slash can be typed in a widget, though it is the key for search", async () => {
  const page = await visit(host.address);
  await page.locator(".live-sample").scrollIntoViewIfNeeded();
  const field = box(page.locator(".live-sample")).last();
  await field.clear();
  await field.pressSequentially("2/GPU");
  assert.equal(await field.inputValue(), "2/GPU");
});

test("a phone's screen holds the front page and the generated pages", async () => {
  for (const path of ["", "reference/generated/types.html", "reference/generated/commands.html"]) {
    const page = await visit(host.address + path, { viewport: { width: 360, height: 740 } });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), path);
  }
});

test("the sidebar has its sections in order, and every page", () => {
  const [sidebar] = built("index.html").match(/<aside class="VPSidebar".*?<\/aside>/s);
  assert.deepEqual(
    [...sidebar.matchAll(/<h2[^>]*>(.*?)<\/h2>/g)].map(([, title]) => title),
    ["Tutorials", "How-to guides", "Reference", "How it works", "Project"],
  );
  const pages = writtenPages.filter((page) => !["README.md", "docs/index.md"].includes(page));
  assertHas(
    sidebar,
    pages.map((page) => page.replace(/^docs/, "").replace(/\.md$/, '.html"')),
  );
});

test("every link and image in the site leads to a file and an anchor of the site", () => {
  const pages = new Map(
    filesIn("manual/demo", ".html").map((name) => [name, readFileSync(`manual/demo/${name}`, "utf8")]),
  );
  const dead = new Set();
  for (const [name, html] of pages)
    for (const [, link] of html.matchAll(/<(?:a|img)\b[^>]* (?:href|src)="([^"]*)"/g)) {
      const { protocol, pathname, hash } = new URL(link, `file:///manual/${name}`);
      if (protocol !== "file:") continue;
      const file = decodeURIComponent(pathname).replace(/\/$/, "/index.html").replace("/manual/", "");
      const hasAnchor = !hash || pages.get(file)?.includes(`id="${decodeURIComponent(hash.slice(1))}"`);
      if (!existsSync(`manual/demo/${file}`) || !hasAnchor) dead.add(`${name}: ${link}`);
    }
  assert.deepEqual([...dead], []);
});

test("a dead link, anchor or image fails the build", () => {
  const cwd = scratch();
  const pages = {
    "README.md": "# Read me\n\n[good](docs/guides/a.md#2-whats-a-kv-cache) [bad](docs/guides/a.md#absent)",
    "CHANGELOG.md": "# Changes\n\n`[code](absent.md)`",
    "docs/guides/a.md": "# A\n\n## 2. What's a `KV` cache?\n\n[a](b.md) [b](../../examples/c.json) ![c](d.png) [d](#e)",
  };
  for (const [path, text] of Object.entries(pages)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const { status, stderr } = spawnSync(...BUILD, { cwd, encoding: "utf8", env: { ...process.env, MANUAL_DRAFT: "" } });
  assert.deepEqual(
    [status, stderr.match(/(?<=dead link to ).*/g)],
    [1, ["b.md", "../../examples/c.json", "#e", "d.png", "docs/guides/a.md#absent"]],
  );
});

test("a site that is up to date is not built again", () => {
  const { mtimeMs } = statSync("manual/site/index.html");
  run(...BUILD);
  assert.equal(statSync("manual/site/index.html").mtimeMs, mtimeMs);
});

describe("the generated reference has", () => {
  const sectionOf = (html, name) =>
    html.split(/<h3 /).find((part) => new RegExp(`^[^>]*>${name}[ (&]`).test(part)) ?? "";
  const assertKeys = (html, type, keys) =>
    assertHas(
      sectionOf(html, type).replaceAll("?</code>", "</code>") || assert.fail(`${type} is missing`),
      keys.map((key) => `<code>${key}</code>`),
      type,
    );

  test("every key of the schema and of the types", () => {
    const [types, elements] = [generated("types"), generated("element-types")];
    for (const [name, { properties = {} }] of Object.entries(readJson("pkg-js/schema.json").definitions))
      assertKeys(types, name, Object.keys(properties));
    for (const [html, file] of [
      [types, "types"],
      [elements, "element-types"],
    ]) {
      const source = readFileSync(`pkg-js/src/${file}.ts`, "utf8");
      for (const [, name, body] of source.matchAll(/^export interface (\w+)[^\n]*\{\n(.*?)^\}/gms))
        assertKeys(html, name, body.match(/(?<=^ {2}(readonly )?)\w+(?=\??:)/gm) ?? []);
    }
  });

  test("every export of every entry", async () => {
    for (const [path, target] of Object.entries(readJson("package.json").exports)) {
      if (typeof target === "string") continue;
      const entry = join("gpucost", path);
      const page = generated(entry.replaceAll("/", "-"));
      for (const name of Object.keys(await import(entry)))
        assert.ok(sectionOf(page, name) || page.includes(`<code>${name}</code></a>`), `${name} of ${entry}`);
    }
  });

  test("every command and flag", () => {
    const cli = (...args) => spawnSync("node", ["pkg-js/dist/cli.js", ...args], { encoding: "utf8" });
    const [, names] = cli("no-such-command").stderr.trim().split("use one of: ");
    const sections = generated("commands").split("<h2 ");
    for (const name of names.split(", ")) {
      const section = sections.find((part) => part.startsWith(`id="gpucost-${name}"`)) ?? "";
      const flags = cli("help", name).stdout.match(/(?<=^ {2})--[\w-]+/gm);
      assertHas(
        section,
        flags.map((flag) => `<td><code>${flag}`),
        name,
      );
    }
  });

  test("every code, with its meaning", () => {
    const scripts = filesIn("pkg-js/src", ".ts").map((name) => readFileSync(`pkg-js/src/${name}`, "utf8"));
    const codes = [
      ...readFileSync("core/src/issue/code.rs", "utf8").matchAll(/ = "(.*)"/g),
      ...scripts.join().matchAll(/(?:refuse\(\s*[^,()]*,\s*|\bcode: )"([a-z-]+)"/g),
    ];
    const page = generated("codes");
    for (const [, code] of codes) assert.match(page, new RegExp(`<code>${code}</code></td><td>[A-Z]`), code);
  });
});

describe("the example server", () => {
  /** Sends the path as it is typed, which `fetch` would tidy. */
  async function ask({ address }, path) {
    const [response] = await once(get(address, { path }), "response");
    return response.resume();
  }

  test("keeps the example pages' policy, and serves nothing outside the manual", async () => {
    assert.doesNotMatch((await ask(example, "/")).headers["content-security-policy"], /inline/);
    assert.equal((await ask(example, "/manual")).headers.location, "/manual/");
    for (const path of ["../demo.checksum", "../../package.json", "..%2f..%2fpackage.json", "%2e%2e/site/", "%", "%00"])
      assert.equal((await ask(example, `/manual/${path}`)).statusCode, 404, path);
  });

  test("works without a built manual", async (context) => {
    const bare = await demo({ MANUAL: join(scratch(), "absent") });
    context.after(bare.stop);
    assert.deepEqual([(await ask(bare, "/")).statusCode, (await ask(bare, "/manual/")).statusCode], [200, 404]);
  });
});
