import type { Finance, FinanceYear, Quote, Returns } from "gpucost";
import type { Call, Context } from "./command.js";
import { bold, formatFor, list, page, printable, table, warnings, wrap } from "./text.js";
import { showVerdict } from "./verdict.js";

export function financeRequest({ taxRate, depreciation, baseline }: Call["flags"]): object {
  const method = /^\d/.test(depreciation ?? "") ? { decliningBalance: depreciation } : depreciation;
  return { taxRate, baseline, depreciation: method };
}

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
      quote.option
        ? printable(`GPUs: ${quote.order.gpus} of ${quote.order.offer}, billed for every hour`)
        : `Servers: ${quote.order.nodes}, racks: ${quote.racks}`,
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

export function showFinance(result: Finance, { detail }: Context): string {
  const { currency, options, baseline, investments } = result;
  const format = formatFor(currency);
  const isTaxed = options.some((option) => option.afterTax);
  const irr = ({ irr, irrCount }: Returns): string =>
    irr ? format.percent(irr) : irrCount === "none" ? "none" : "several rates";
  const worth = (returned?: Returns): string[] => (returned ? [format.money(returned.npv), irr(returned)] : []);
  const views = options.map(({ name, total, presentValue, peakCash, afterTax }) => [
    name,
    ...[total, presentValue, peakCash].map((amount) => format.money(amount)),
    ...(afterTax ? [`${format.number(Number(afterTax.taxRate) * 100, 5)}%`, format.money(afterTax.presentValue)] : []),
  ]);
  const pairs = investments.map(({ option, against, beforeTax, afterTax }) => [
    option,
    against,
    ...worth(beforeTax),
    ...worth(afterTax),
  ]);
  const byYear = (heading: string, key: keyof FinanceYear): string =>
    table([
      [heading, ...options.map(({ name }) => name)],
      ...(options[0]?.years ?? []).map((_, year) => [
        `Year ${year + 1}`,
        ...options.map(({ years }) => format.money(years[year]?.[key] ?? "0")),
      ]),
    ]);
  const assumedForTax = result.assumptions.filter(({ path }) => path === "/taxRate" || path === "/depreciation");
  const hasSeveralRates = new Set(options.map(({ afterTax }) => afterTax?.taxRate)).size > 1;
  const body = [
    table([
      ["Option", "Total", "Present value", "Peak cash", ...(isTaxed ? ["Tax rate", "After tax, PV"] : [])],
      ...views,
    ]),
    pairs.length
      ? table([["Choosing", "Over", "NPV", "IRR", ...(isTaxed ? ["NPV after tax", "IRR after tax"] : [])], ...pairs], 2)
      : "",
    pairs.length ? wrap(`The baseline is ${baseline}. Only a side that commits money and pays first has an IRR.`) : "",
    list(
      "Assumed for tax, unless you give --tax-rate and --depreciation",
      assumedForTax.map(({ name, shown }) => `${name}: ${shown}`),
    ),
    hasSeveralRates
      ? wrap(
          "The tax rates differ, and a higher rate lowers both a cost and a saving after tax. To compare two options after tax, make one of them the --baseline, or give one --tax-rate.",
        )
      : "",
    byYear("Cash", "cash"),
    byYear("Expense", "amortized"),
    isTaxed ? byYear("Tax saved", "taxSaved") : "",
  ];
  return showVerdict(result, detail, { body });
}
