import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium, firefox } from "playwright-core";
import { programPath } from "./programs.mjs";

export const QUIET_FIREFOX = {
  "network.proxy.type": 1,
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "app.update.enabled": false,
};

/**
 * Chromium, or Firefox where the variable TEST_BROWSER says so. playwright-core is held at 1.64, as later versions
 * send a command that Debian's Firefox lacks.
 */
export function launch() {
  if (process.env.TEST_BROWSER === "firefox") {
    const executablePath = programPath("firefox-esr", "firefox");
    // Back loads the page anew, as in Playwright's Chromium: the driver loses a page that comes back from memory.
    const firefoxUserPrefs = { ...QUIET_FIREFOX, "browser.sessionhistory.max_total_viewers": 0 };
    return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
  }
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? programPath("chromium", "chromium-browser", "google-chrome"),
    args,
  });
}

/** Starts the server of `npm run demo`. */
export async function demo(env = {}) {
  const server = spawn("node", ["examples/site/server.mjs"], {
    env: { ...process.env, PORT: "0", ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [address] = await once(server.stdout, "data");
  return { address: String(address).trim(), stop: () => server.kill() };
}

const TYPES = { js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm" };

/** Serves what `answer` gives for each path: content, or `[content, headers]`. */
export async function serve(answer) {
  const server = createServer((request, response) => {
    const [content, headers] = [answer(request.url) ?? []].flat();
    const type = TYPES[request.url.split(".").pop()] ?? "text/html; charset=utf-8";
    response.writeHead(content === undefined ? 404 : 200, { "content-type": type, ...headers }).end(content);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { address: `http://127.0.0.1:${server.address().port}/`, stop: () => server.close().closeAllConnections() };
}
