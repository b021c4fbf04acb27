import type { Finance, Quote, Returns } from "gpucost";
import { bold, formatFor, page, printable, table, warnings } from "./text.js";

export function showQuote(quote: Quote): string {
  const format = formatFor(quote.currency);
  const { name = "Quote", version, validUntil } = quote.card;
  const month = quote.firstFullMonth;
  const monthly = (amounts?: `${number}`[]): string => format.exact(amounts?.[month - 1] ?? "0");
  const lines = (oneTime: boolean): Quote["lines"] => quote.lines.filter((line) => line.oneTime === oneTime);
  const rows = [
    ...lines(true).map((line) => [line.name, "once", format.exact(line.total)]),
    ...lines(false).map((line) => [line.name, monthly(line.monthly), format.exact(line.total)]),
    ["Subtotal", monthly(quote.monthly), format.exact(quote.subtotal)],
    ...quote.taxes.map((tax) => [
      `${tax.name} at ${format.number(Number(tax.rate) * 100, 5)}%`,
      "",
      format.exact(tax.total),
    ]),
    ["Total", "", format.exact(quote.total)],
  ];
  return page(
    bold(
      printable(
        [name, version && `version ${version}`, validUntil && `valid until ${validUntil}`].filter(Boolean).join(", "),
      ),
    ),
    [
      `Servers: ${quote.order.nodes}`,
      `racks: ${quote.racks}`,
      quote.circuits && `circuits: ${quote.circuits}`,
      quote.power && `${quote.power} kW`,
    ]
      .filter(Boolean)
      .join(", "),
    table([["", `Month ${month}`, `${quote.order.months} months`], ...rows]),
    warnings(quote.warnings),
    `Fingerprint ${quote.fingerprint}`,
  );
}

export function showFinance({ currency, options, returns }: Finance): string {
  const format = formatFor(currency);
  const isTaxed = options.some((option) => option.afterTax);
  const irr = ({ irr, irrCount }: Returns): string =>
    irr ? format.percent(irr) : irrCount === "none" ? "no rate" : "several rates";
  const worth = (returned?: Returns): string[] => (returned ? [format.money(returned.npv), irr(returned)] : []);
  const views = options.map(({ name, total, presentValue, peakCash, amortized, afterTax }) => [
    name,
    ...[total, presentValue, peakCash, amortized[0] ?? "0", ...(afterTax ? [afterTax.presentValue] : [])].map(
      (amount) => format.money(amount),
    ),
  ]);
  const pairs = returns.map(({ option, against, beforeTax, afterTax }) => [
    option,
    against,
    ...worth(beforeTax),
    ...worth(afterTax),
  ]);
  return page(
    table([
      ["Option", "Total", "Present value", "Peak cash", "Expense, month 1", ...(isTaxed ? ["After tax, PV"] : [])],
      ...views,
    ]),
    pairs.length
      ? table([["Choosing", "Over", "NPV", "IRR", ...(isTaxed ? ["NPV after tax", "IRR after tax"] : [])], ...pairs], 2)
      : "",
  );
}
