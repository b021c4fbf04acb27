// A figure in a sentence, which the reader drags or types.
import assert from "node:assert/strict";
import { test } from "node:test";
import { json, keyIn, resultOf, script, show, textOf } from "./support/pages.mjs";

/** One node at 10 an hour costs 7,300 a month when it is always busy. */
const RENTED = { months: 1, workload: { gpus: 8, utilization: 0.5 }, options: [{ offer: { hourly: 10, gpus: 8 } }] };

async function sentence(attributes = "headless", options = {}, scriptName = "elements") {
  const page = await show(
    `${script(scriptName)}<p>Busy <gpucost-input id="busy" for="tco" path="/workload/utilization" min="0" max="1" step="0.05">half</gpucost-input> at
      <gpucost-input for="tco" path="/options/0/offer/hourly" label="Price">ten</gpucost-input> costs
      <gpucost-value for="tco" path="/options/0/total" format="money"></gpucost-value>.</p>
    <gpucost-compare id="tco" ${attributes}>${json(RENTED)}</gpucost-compare>`,
    { policy: "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'", ...options },
  );
  await resultOf(page);
  page.read = async () => {
    await resultOf(page);
    return page.locator("body > p").evaluate((paragraph) => paragraph.textContent.replace(/\s+/g, " "));
  };
  page.field = (name) => page.getByRole("spinbutton", { name });
  return page;
}

test("a figure is typed and stepped from the keyboard, and the sentence follows", async () => {
  const page = await sentence("headless", {}, "loader");
  assert.equal(await page.read(), "Busy 50% at $10 costs $3,650.");
  await page.keyboard.press("Tab");
  await page.keyboard.type("20%");
  await page.keyboard.press("Enter");
  assert.equal(await page.read(), "Busy 20% at $10 costs $1,460.");
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.read(), "Busy 25% at $10 costs $1,825.");
  await page.field("Price").click();
  await page.keyboard.type("40");
  await page.keyboard.press("Tab");
  assert.deepEqual([await page.read(), page.logged], ["Busy 25% at $40 costs $7,300.", []]);
  await page.reload();
  assert.equal(await page.read(), "Busy 25% at $40 costs $7,300.");
});

test("a drag moves the figure within its range, by mouse or by touch, and the widget's own slider with it", async () => {
  const page = await sentence('sliders="/options/0/offer/hourly"', { hasTouch: true });
  const { x, y } = await page.locator("#busy").boundingBox();
  await page.mouse.move(x + 5, y + 8);
  await page.mouse.down();
  await page.mouse.move(x + 85, y + 8, { steps: 4 });
  assert.equal(await page.read(), "Busy 75% at $10 costs $5,475.");
  await page.mouse.move(x + 600, y + 8);
  await page.mouse.up();
  assert.equal(await page.read(), "Busy 100% at $10 costs $7,300.");
  assert.equal(await page.getByRole("slider").count(), 1);
  await page.getByRole("slider").fill("20");
  assert.equal(await page.read(), "Busy 100% at $20 costs $14,600.");
  if (process.env.TEST_BROWSER === "firefox") return;
  const leave = () => page.evaluate(() => document.activeElement.blur());
  await leave();
  await page.locator("#busy").tap();
  await page.keyboard.type("30%\n");
  assert.equal(await page.read(), "Busy 30% at $20 costs $4,380.");
  await leave();
  const finger = await page.context().newCDPSession(page);
  for (const [type, offset] of [["touchStart", 25], ["touchMove", -5], ["touchMove", -39], ["touchEnd"]])
    await finger.send("Input.dispatchTouchEvent", { type, touchPoints: offset ? [{ x: x + offset, y: y + 8 }] : [] });
  assert.equal(await page.read(), "Busy 10% at $20 costs $1,460.");
});

test("a wrong entry says why, and leaves no figure standing that is for another entry", async () => {
  const page = await sentence();
  const busy = page.field("Utilization");
  await keyIn(busy, "lots\n");
  assert.match(await textOf(page, "fault"), /Enter a/);
  await busy.press("Escape");
  assert.equal(await page.read(), "Busy 50% at $10 costs $3,650.");
  await keyIn(busy, "150%\n");
  await resultOf(page);
  assert.match(await textOf(page, "fault"), /100%/);
  assert.deepEqual(
    [await busy.getAttribute("aria-invalid"), await page.locator("gpucost-value[stale]").count()],
    ["true", 1],
  );
  await keyIn(busy, "100%\n");
  assert.equal(await page.read(), "Busy 100% at $10 costs $7,300.");
});

test("one that is added later works, and one with a wrong path keeps its text and tells the author", async () => {
  const page = await sentence();
  const added =
    '<gpucost-input for="tco" path="/months" label="Months"></gpucost-input><gpucost-input id="wrong" for="tco" path="/month">kept</gpucost-input>';
  await page.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), added);
  await keyIn(page.field("Months"), "2\n");
  assert.match(await page.read(), /\$7,300/);
  assert.deepEqual(
    [await page.locator("#wrong").innerText(), page.logged],
    ["kept", ['gpucost-input: #tco has no figure at "/month"']],
  );
});

test("what is typed in a sentence or in a widget does not reach the page's own shortcuts", async () => {
  const page = await sentence("");
  await page.evaluate(() => document.addEventListener("keydown", ({ key }) => console.log(key)));
  for (const field of [page.field("Price"), page.getByRole("textbox", { name: /hourly price/ })])
    for (const key of ["/", "s", "ArrowLeft", "Escape"]) await field.press(key);
  assert.deepEqual(page.logged, ["Escape", "Escape"]);
});
