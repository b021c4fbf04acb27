// Serves the examples, and takes the quote pages' leads.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { takeLead } from "./leads.mjs";
import { serveManual } from "./manual.mjs";
import { reply } from "./replies.mjs";
import { SETUPS } from "./setups.mjs";

const MOST_BODY_BYTES = 1 << 20;
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".wasm": "application/wasm",
};
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const OWN = ["index.html", "blog.html", "quote.html", "rent.html", "rent.de.html", "quote.js", "site.css"];
const PACKAGED = ["elements.js", "elements-quote.js", "quote.wasm", "core.wasm", "import.js", "workbook.js"];
/** @type {Map<string, URL>} */
const files = new Map([
  ...OWN.map((name) => [`/${name}`, new URL(name, import.meta.url)]),
  ...PACKAGED.map((name) => [`/${name}`, new URL(name, import.meta.resolve("gpucost/elements"))]),
]);

/**
 * Nothing where the body is too large. A proxy may send a body without stating its length.
 * @type {(request: import("node:http").IncomingMessage) => Promise<Blob | undefined>}
 */
async function bodyOf(request) {
  const chunks = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > MOST_BODY_BYTES) return undefined;
    chunks.push(chunk);
  }
  return new Blob(chunks);
}

/** @type {(request: import("node:http").IncomingMessage, path: string, origin: import("./replies.mjs").Origin) => Promise<[status: number, content: string | Buffer, kind?: string]>} */
async function answer(request, path, origin) {
  if (request.method === "POST" && path === "/lead") {
    const body = await bodyOf(request);
    if (!body) return [413, reply(origin, "tooLarge")];
    const form = await new Response(body, { headers: request.headers }).formData().catch(() => undefined);
    return form ? takeLead(form, await SETUPS.get(origin.page)(), origin) : [400, reply(origin, "unreadable")];
  }
  const setup = extname(path) === ".json" && SETUPS.get(basename(path, ".json"));
  if (setup) return [200, JSON.stringify(await setup()), ".json"];
  if (files.has(path)) return [200, await readFile(files.get(path)), extname(path)];
  return path === "/favicon.ico" ? [204, ""] : [404, reply(origin, "noPage")];
}

const server = createServer(async (request, response) => {
  if (serveManual(request, response)) return;
  const [path, search] = request.url.split("?");
  const query = new URLSearchParams(search);
  const page = SETUPS.has(query.get("page")) ? query.get("page") : "quote";
  const origin = { page, language: query.get("language") === "de" ? "de" : "en" };
  const [status, content, kind = ".html"] = await answer(request, path === "/" ? "/index.html" : path, origin).catch(
    (error) => {
      console.error(error);
      return [500, reply(origin, "failed")];
    },
  );
  response
    .writeHead(status, {
      "content-type": TYPES[kind],
      "content-security-policy": POLICY,
      "x-content-type-options": "nosniff",
    })
    .end(content);
});

server.listen(Number(process.env.PORT ?? 8080), "127.0.0.1", () =>
  console.log(`http://127.0.0.1:${server.address().port}/`),
);
