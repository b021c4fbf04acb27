// The fields for the answer's currency, and for the rates at which prices in others are converted.

import { at } from "../../../labels.js";
import type { InputFigure, Scenario } from "../../../types.js";
import type { Choice } from "../../form/fields.js";
import { moneyEntry } from "../../form/typed.js";
import { type Change, type ChoicePart, type Context, choice, type Part } from "../layout.js";

export function currencyFields(context: Context, money: InputFigure[]): [ChoicePart, ...Part[]] {
  const { host, available, resolved } = context;
  const currency = resolved.currency ?? "USD";
  const names = new Intl.DisplayNames(host.entryFormat.language, { type: "currency" });
  const choices = available.currencies.map((code): Choice => [code, `${code}, ${names.of(code)}`]);
  const foreign = new Set(
    money.flatMap(({ stated }) => (stated && stated.currency !== currency ? stated.currency : [])),
  );
  const rate = (code: string): Part => ({
    kind: "figure",
    path: `/exchangeRates/${code}`,
    label: host.say("exchangeRate", { code, currency }),
    help: host.say("help.exchangeRate"),
  });
  return [
    choice(context, ["/currency", "currency"], currency, choices, (to) => changeCurrency(currency, to)),
    ...[...foreign].map(rate),
  ];
}

/** Writes its currency beside every amount, so that the amount keeps it, on the shelf too, if the scenario's changes. */
export function stateCurrencies(scenario: Scenario, money: InputFigure[]): void {
  for (const { path, stated } of money) {
    const text = at(scenario, path);
    const isBare = (typeof text === "number" || typeof text === "string") && !/[A-Z]{3}|[€£₹]/.test(String(text));
    if (!stated || !isBare) continue;
    const owner = at(scenario, path.replace(/\/[^/]*$/, "")) as object;
    const amount = /^[\d.]+$/.test(String(text)) ? moneyEntry(stated.currency, String(text)) : undefined;
    Reflect.set(owner, path.split("/").at(-1) ?? "", amount ?? `${stated.currency} ${String(text).replace("$", "")}`);
  }
}

function changeCurrency(from: string, to: string): Change {
  return (scenario, { shelf }) => {
    // A rate card that names no currency is in the scenario's.
    for (const { facility } of scenario.options.flatMap((option) => [option, ...(option.parts ?? [])]))
      if (typeof facility === "object" && !facility.use) facility.currency ??= from;
    if (!shelf.swap(undefined, scenario, ["exchangeRates"], [`currency ${from}`, `currency ${to}`]))
      scenario.exchangeRates = undefined;
    scenario.currency = to;
  };
}
