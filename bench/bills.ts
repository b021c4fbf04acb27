import { spawnSync } from "node:child_process";
import { createWriteStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { madeUpBill } from "../examples/bill/made-up.mjs";
import { figure, markdownTable } from "./measure.js";

/** Of the made-up bill. */
const ROWS_PER_HOUR = 12.2;
const REPORT_MEMORY = "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";

/** `gpucost bill` in a process of its own. */
export async function bills(): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "gpucost-"));
  const rows = [];
  let first: number | undefined;
  try {
    for (const count of [100_000, 1_000_000]) {
      const path = join(folder, "bill.csv");
      await pipeline(madeUpBill(Math.ceil(count / ROWS_PER_HOUR)), createWriteStream(path));
      const start = performance.now();
      const command = ["--import", REPORT_MEMORY, "pkg-js/dist/cli.js", "bill", path, "--json"];
      const { stdout, stderr } = spawnSync("node", command, { encoding: "utf8", maxBuffer: 2 ** 26 });
      const seconds = (performance.now() - start) / 1000;
      first ??= seconds;
      const figures = [
        JSON.parse(stdout).rows,
        statSync(path).size / 1e6,
        seconds,
        seconds / first,
        Number(stderr) / 1024,
      ];
      rows.push(figures.map(figure));
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return markdownTable(["Rows of a bill", "MB", "Seconds", "Times the first", "Peak MB of the process"], rows);
}
