import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium, firefox } from "playwright-core";

const find = (names) =>
  names.map((name) => spawnSync("which", [name], { encoding: "utf8" }).stdout?.trim()).find(Boolean);

/** The path of a browser, which is installed from Debian where it is missing and that is possible. */
export function browserPath(debianPackage, ...otherNames) {
  const names = [debianPackage, ...otherNames];
  if (!find(names) && find(["apt-get"])) {
    const sudo = process.getuid() === 0 ? "" : "sudo -n";
    spawnSync(
      "sh",
      [
        "-c",
        `${sudo} apt-get update -qq && ${sudo} env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${debianPackage}`,
      ],
      { stdio: "ignore" },
    );
  }
  const path = find(names);
  if (!path) throw new Error(`These tests need a browser: install Debian's package "${debianPackage}".`);
  return path;
}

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
    const executablePath = browserPath("firefox-esr", "firefox");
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
    executablePath: process.env.CHROMIUM ?? browserPath("chromium", "chromium-browser", "google-chrome"),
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
