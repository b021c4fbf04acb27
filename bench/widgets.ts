import { demo, launch } from "../tests/support/browser.mjs";
import { figure, markdownTable, median } from "./measure.js";

const FRAME_MS = 1000 / 60;
/** The time between the key presses of a quick typist. */
const TYPING_MS = 130;

/** Runs in the page: the time from each input to the end of layout and paint on the main thread. */
const DRAG = `async (id) => {
  const widget = document.getElementById(id);
  widget.scrollIntoView();
  const slider = widget.shadowRoot.querySelector("input[type=range]");
  const times = [];
  for (let step = 0; step < 90; step++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    step % 6 < 3 ? slider.stepDown() : slider.stepUp();
    slider.dispatchEvent(new Event("input"));
    await new Promise((resolve) => { const { port1, port2 } = new MessageChannel(); port1.onmessage = resolve; port2.postMessage(0); });
    times.push(performance.now() - start);
  }
  return times.slice(30);
}`;

/** Runs in the page: the gaps between frames during a long simulation. */
const SIMULATE = `async () => {
  document.getElementById("tco").uncertainty = { ranges: { "/workload/utilization": { low: 0.3, high: 0.9 } }, draws: 200000 };
  await new Promise((resolve) => setTimeout(resolve, 600));
  const gaps = [];
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 120; last += gaps.at(-1)) gaps.push((await new Promise(requestAnimationFrame)) - last);
  return gaps;
}`;

/** Runs in the page: from each key press to the paint of its character, and to the paint of its answer. */
const WATCH_KEYS = `() => {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => { const { port1, port2 } = new MessageChannel(); port1.onmessage = resolve; port2.postMessage(0); }));
  window.times = { key: [], answer: [] };
  let pressed = 0;
  addEventListener("keydown", (event) => { const start = (pressed = event.timeStamp); painted().then(() => times.key.push(performance.now() - start)); }, true);
  addEventListener("gpucost-result", () => { const start = pressed; painted().then(() => times.answer.push(performance.now() - start)); });
}`;

export async function widgets(): Promise<string> {
  const [browser, site] = [await launch(), await demo()];
  const page = await browser.newPage({ viewport: { width: 1100, height: 900 } });
  const rows: string[][] = [];
  const open = async (address: string): Promise<void> => {
    await page.goto(site.address + address, { waitUntil: "networkidle" });
    await page.waitForTimeout(1500);
  };
  const addRow = (name: string, times: number[]): void => {
    const ninetieth = times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.9)] ?? 0;
    rows.push([name, figure(median(times) / FRAME_MS), figure(ninetieth / FRAME_MS)]);
  };
  const measure = async (name: string, address: string, code: string): Promise<void> => {
    await open(address);
    addRow(name, await page.evaluate<number[]>(code));
  };

  await open("");
  await page.evaluate(`(${WATCH_KEYS})()`);
  const gpus = page.getByRole("textbox", { name: "GPUs", exact: true });
  await gpus.press("End");
  for (let count = 0; count < 60; count++)
    await page.keyboard.press(count % 2 ? "8" : "Backspace", { delay: TYPING_MS });
  const { key, answer } = await page.evaluate<{ key: number[]; answer: number[] }>("times");
  addRow("The calculator, a key press to its character", key.slice(10));
  addRow("The calculator, a key press to its answer", answer.slice(10));
  for (const [name, id] of Object.entries({
    compare: "tco",
    training: "run",
    serving: "serve",
    mix: "mix",
    quote: "quote",
  })) {
    await measure(
      `\`<gpucost-${name}>\`, input to paint`,
      id === "quote" ? "quote.html" : "blog.html",
      `(${DRAG})("${id}")`,
    );
  }
  await measure("Between frames, during 200,000 draws", "blog.html", `(${SIMULATE})()`);
  await browser.close();
  site.stop();
  return markdownTable(["In 60 Hz frames", "Median", "90th percentile"], rows);
}
