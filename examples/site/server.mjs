// Serves the examples, and verifies the quotes that the quote page submits.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { verify } from "gpucost";

const MOST_BODY_BYTES = 1 << 20;
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".json": "application/json" };
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** @type {Map<string, URL>} */
const files = new Map([
  ...["blog.html", "quote.html", "quote.js", "playground.html", "site.css"].map((name) => [
    `/${name}`,
    new URL(name, import.meta.url),
  ]),
  ["/card.json", new URL("../rate-cards/usd.json", import.meta.url)],
  ["/elements.js", new URL(import.meta.resolve("gpucost/elements"))],
]);
const rateCard = JSON.parse(readFileSync(files.get("/card.json"), "utf8"));

/** @type {(request: import("node:http").IncomingMessage) => Promise<[status: number, text: string]>} */
async function takeLead(request) {
  let body = "";
  for await (const chunk of request) {
    body += chunk;
    if (body.length > MOST_BODY_BYTES) return [413, "The form is too large."];
  }
  const quote = JSON.parse(new URLSearchParams(body).get("quote") ?? "null");
  const { valid, differences } = verify(quote, rateCard, { today: new Date().toISOString().slice(0, 10) });
  if (valid) return [200, `Thank you. Your quote of ${quote.total} ${quote.currency} is verified.`];
  return [
    422,
    `This is not a quote from our rate card.\n${differences.map(({ path, message }) => `${path}: ${message}`).join("\n")}`,
  ];
}

const server = createServer(async (request, response) => {
  const send = (status, content, type = "text/plain") =>
    response
      .writeHead(status, {
        "content-type": `${type}; charset=utf-8`,
        "content-security-policy": POLICY,
        "x-content-type-options": "nosniff",
      })
      .end(content);
  const path = request.url.split("?")[0].replace(/^\/$/, "/blog.html");
  if (request.method === "POST" && path === "/lead")
    send(...(await takeLead(request).catch(() => [400, "The quote cannot be read."])));
  else if (files.has(path)) send(200, readFileSync(files.get(path)), TYPES[extname(path)]);
  else send(path === "/favicon.ico" ? 204 : 404, "");
});

server.listen(Number(process.env.PORT ?? 8080), "127.0.0.1", () =>
  console.log(`http://127.0.0.1:${server.address().port}/`),
);
