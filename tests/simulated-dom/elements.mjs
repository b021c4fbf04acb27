import { afterEach, expect, jest, test } from "@jest/globals";
import "gpucost/elements";

jest.setTimeout(60_000);
const logged = jest.spyOn(console, "error");

afterEach(() => {
  document.body.replaceChildren();
  expect(logged).not.toHaveBeenCalled();
});

async function show(tags) {
  document.body.innerHTML = tags;
  const widget = document.querySelector("[id]");
  await widget.updateComplete;
  expect(widget.issues).toEqual([]);
  return widget;
}

const json = (value) => `<script type="application/json">${JSON.stringify(value)}</script>`;

async function enter(widget, label, text) {
  const { htmlFor } = [...widget.shadowRoot.querySelectorAll("label")].find((each) => label.test(each.textContent));
  const input = widget.shadowRoot.getElementById(htmlFor.replace(/-slider$/, ""));
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  await widget.updateComplete;
}

test.each(["compare", "training", "serving", "mix"])("<gpucost-%s> shows its verdict", async (name) => {
  const widget = await show(`<gpucost-${name} id="preset-${name}"></gpucost-${name}>`);
  expect(widget.shadowRoot.querySelector("[part=verdict]").textContent).toMatch(/\$\d/);
});

const scenario = { months: 1, workload: { gpus: 8 }, options: [{ offer: { hourly: 10, gpus: 8 } }] };

test.each([
  ["the comparison", 'id="post" sliders="/workload/gpus"'],
  ["the calculator", 'id="calculator" editable'],
])("%s takes an entry, and a value follows it", async (_, attributes) => {
  const id = /id="(\w+)"/.exec(attributes)[1];
  const widget = await show(`<gpucost-compare locale="en-US" ${attributes}>${json(scenario)}</gpucost-compare>
    <gpucost-value for="${id}" path="/options/0/total" format="money"></gpucost-value>`);
  const value = document.querySelector("gpucost-value");
  // 730 hours at 10, for one node and then for two.
  expect(value.textContent).toBe("$7,300");
  await enter(widget, /^\s*GPUs/, "16");
  expect(value.textContent).toBe("$14,600");
  await enter(widget, /^\s*GPUs/, "many");
  expect(widget.hasAttribute("stale")).toBe(true);
});

test("a value fades while a slider moves", async () => {
  const widget =
    await show(`<gpucost-compare id="moved" sliders="/options/0/offer/hourly">${json(scenario)}</gpucost-compare>
    <gpucost-value for="moved" path="/options/0/perGpuHour"></gpucost-value>`);
  const previewed = new Promise((resolve) => widget.addEventListener("gpucost-preview", resolve));
  const slider = widget.shadowRoot.querySelector("[part=slider]");
  slider.value = slider.max;
  slider.dispatchEvent(new Event("input"));
  await previewed;
  expect(document.querySelector("gpucost-value").hasAttribute("stale")).toBe(true);
});

test("work that a browser gives to a worker is done on the page", async () => {
  const workload = { hourlyGpus: Array(8760).fill(8) };
  const widget = await show(`<gpucost-compare id="year">${json({ ...scenario, workload })}</gpucost-compare>`);
  expect(widget.result.options[0].total).toBe("7300.00");
});

test("the quote has a value, and is invalid after a bad entry", async () => {
  const rateCard = { name: "Colo", charges: [{ name: "Space", per: "node-month", amount: 100 }] };
  const setup = { rateCard, servers: ["hgx-h100"], terms: [12], order: { nodes: 2 } };
  const widget = await show(`<form><gpucost-quote id="quote" name="quote">${json(setup)}</gpucost-quote></form>`);
  // 2 servers at 100 for 12 months.
  expect([JSON.parse(widget.value).total, widget.checkValidity()]).toEqual(["2400.00", true]);
  await enter(widget, /^\s*Number of servers/, "many");
  expect([widget.value, widget.checkValidity()]).toEqual(["", false]);
});
