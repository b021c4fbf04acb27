// Serves the manual under /manual/, once `npm run demo` has built it.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const PREFIX = "/manual";
const FOLDER = process.env.MANUAL ?? fileURLToPath(new URL("../../manual/demo", import.meta.url));
// The manual's theme has inline scripts and styles, which the example pages' policy forbids.
const POLICY =
  "default-src 'self' data:; script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'";

/** @type {(response: import("node:http").ServerResponse, path: string) => void} */
function setHeaders(response, path) {
  response.setHeader("content-security-policy", POLICY).setHeader("x-content-type-options", "nosniff");
  // A .gz file is a download, which the browser must not unpack.
  if (path.endsWith(".gz"))
    response.setHeader("content-encoding", "identity").setHeader("content-type", "application/gzip");
}

// A copy of this folder in another project has neither the manual nor sirv.
const files = existsSync(FOLDER) ? (await import("sirv")).default(FOLDER, { dev: true, setHeaders }) : undefined;

/**
 * Answers a request for a part of the manual, and says whether it did.
 * @type {(request: import("node:http").IncomingMessage, response: import("node:http").ServerResponse) => boolean}
 */
export function serveManual(request, response) {
  const [path] = request.url.split("?");
  if (!files || !`${path}/`.startsWith(`${PREFIX}/`)) return false;
  if (path === PREFIX) response.writeHead(302, { location: `${PREFIX}/` }).end();
  else {
    request.url = path.slice(PREFIX.length);
    files(request, response, () =>
      response.writeHead(404, { "content-type": "text/plain" }).end("The manual has no such page."),
    );
  }
  return true;
}
