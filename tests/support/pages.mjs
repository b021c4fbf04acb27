// Pages with widgets, and a reader who uses them with real key presses.
import { readFileSync } from "node:fs";
import { after, afterEach } from "node:test";
import { launch, serve } from "./browser.mjs";

const PACKAGED = [
  "elements.js",
  "elements-quote.js",
  "elements-compare.js",
  "elements-calculator.js",
  "loader.js",
  "frame.html",
  "frame.js",
  "import.js",
  "workbook.js",
];
const MODULES = ["core.wasm", "quote.wasm", "compare.wasm"];
const STRICT = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";

/** By path: content, or `[content, headers]`. */
export const files = {
  ...Object.fromEntries([...PACKAGED, ...MODULES].map((name) => [`/${name}`, readFileSync(`pkg-js/dist/${name}`)])),
  "/favicon.ico": "",
};
const [browser, server] = await Promise.all([launch(), serve((path) => files[path])]);
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => Promise.all([browser.close(), server.stop()]));

export const { address } = server;
export const script = (name = "elements") => `<script type="module" src="${name}.js"></script>`;
export const json = (value) =>
  `<script type="application/json">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>`;

/** Opens a page, and collects its requests and what it logs. */
export async function visit(url, options) {
  const page = await browser.newPage({ locale: "en-US", ...options });
  page.setDefaultTimeout(Number(process.env.WAIT_MS ?? 20_000));
  Object.assign(page, { logged: [], asked: [] });
  page
    .on("console", (message) => page.logged.push(message.text()))
    .on("pageerror", (error) => page.logged.push(String(error)))
    .on("request", (request) => page.asked.push(new URL(request.url()).pathname));
  await page.goto(url);
  return page;
}

export function show(body, { policy = STRICT, ...options } = {}) {
  const head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title>';
  files["/"] = [head + body, { "content-security-policy": policy }];
  return visit(address, options);
}

const WIDGETS = "gpucost-compare, gpucost-quote, gpucost-mix, gpucost-training, gpucost-serving";

/** The widget's result, once it has one for the entries as they stand. */
export const resultOf = (page, selector = WIDGETS) =>
  page.locator(selector).evaluate(async (widget) => {
    await customElements.whenDefined(widget.localName);
    await widget.updateComplete;
    return widget.result;
  });

export async function textOf(scope, part) {
  await scope.locator(`[part=${part}]`).first().waitFor();
  return (await scope.locator(`[part=${part}]`).allInnerTexts()).join("\n");
}

export const box = (scope, name) => scope.getByRole("textbox", { name });
export const press = (scope, name) => scope.getByRole("button", { name }).click();

/** Replaces a field's text, key by key, and leaves the focus in it. */
export async function keyIn(field, text) {
  await field.press("Control+a");
  await field.press("Delete");
  await field.pressSequentially(text);
}

export async function type(field, text) {
  await keyIn(field, text);
  await field.press("Tab");
}

/** What stands under a field. */
export async function about(field) {
  const id = await field.getAttribute("aria-describedby");
  return field.page().locator(`[id="${id}"]`).innerText();
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await file.path());
}

export const scenario = (utilization, price = 289000) => ({
  workload: { gpus: 64, utilization },
  options: [
    { name: "Own", server: { use: "hgx-h100", price }, facility: "us-colo" },
    { name: "Rent", offer: "aws/p5.48xlarge" },
  ],
});

export const post = (attributes = "", content = scenario(0.8)) => `${script()}
  <p><gpucost-value for="tco" path="/options/1/total" format="money">fallback</gpucost-value></p>
  <gpucost-compare id="tco" ${attributes} sliders="/workload/utilization /options/0/server/price /options/1/offer/hourly">
    ${json(content)}<p>No script</p>
  </gpucost-compare>`;
