// A reader of the calculator, who uses it with real key presses.
import { json, keyIn, press, resultOf, script, show } from "./pages.mjs";

export async function calculator({ scenario, ...options } = {}) {
  const tags = `<gpucost-compare id="scenario" editable>${scenario ? json(scenario) : ""}</gpucost-compare>`;
  const page = await show(script() + tags, { viewport: { width: 1200, height: 900 }, ...options });
  await resultOf(page);
  return page;
}

/** The result, once a press has been acted on. A change first waits for the entries before it. */
export const settled = (page) => resultOf(page).then(() => resultOf(page));

export async function act(scope, name) {
  await press(scope, name);
  return settled(scope.page?.() ?? scope);
}

/** The workload's section or an option's, with every fold in it open. */
export async function section(page, name) {
  const found = page.getByRole("group", { name, exact: true }).and(page.locator("[part=section]"));
  await found.evaluate((element) => {
    for (const fold of element.querySelectorAll("details")) fold.open = true;
  });
  return found;
}

export const field = (scope, name) => scope.getByRole("textbox", { name, exact: true }).first();
export const list = (scope, name) => scope.getByRole("combobox", { name, exact: true }).first();

/** Chooses in a short list. */
export async function choose(scope, name, label) {
  await list(scope, name).selectOption({ label });
  return settled(list(scope, name).page());
}

/** Searches a long list, and takes the first match. */
export async function pick(scope, name, query) {
  const box = list(scope, name);
  await keyIn(box, query);
  await box.press("Enter");
  return settled(box.page());
}

export const optionOf = async (page, name) => (await settled(page)).options.find((option) => option.name === name);
export const totalOf = async (page, name) => (await optionOf(page, name))?.total;
export const toastOf = (page) => page.locator(".toast").innerText();
export const dollars = (amount) => `$${Math.round(amount).toLocaleString("en-US")}`;
