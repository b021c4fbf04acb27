// A quote as the parts of an order form, in the customer's language. The page, the print and the CSV file all show these.
import { sixDigitsOf } from "../../six-digits.js";
import type { Billed, Dec, FormItem, FormPeriod, Invoice, OrderForm, Quote } from "../../types.js";
import type { Host } from "../widget.js";
import type { Word } from "../words.js";

type Formed = Quote & { form: OrderForm };

/** What the form says that no price depends on. */
export interface Particulars {
  product: string;
  seller: { name?: string; address?: string };
  customer: string;
  billingAddress: string;
  /** As 2027-01-31, or empty. */
  startDate: string;
  issued: string;
}

export type Fact = [label: string, value: string];

export interface Row {
  name: string;
  notes: string[];
  /** The core's word for what `prices` count, or "amount" where they are a share of money. */
  unit: string;
  /** One for each tier that is reached. */
  prices: { quantity?: Dec; unitPrice?: Dec }[];
  amount?: Dec;
}

export interface Charges {
  title: string;
  rows: Row[];
  sums: [label: string, amount: Dec][];
}

export interface Sheet {
  number: string;
  seller: string;
  /** The form's number and dates. */
  heading: Fact[];
  order: Fact[];
  charges: Charges[];
  /** Every invoice: the months, and its amount before tax, its tax and its total. */
  payments: [label: string, ...amounts: Dec[]][];
  total: [label: string, ...amounts: Dec[]];
  terms: string[];
}

/** The lines that the core names itself, by id. The rate card names the others. */
const OWN_LINES: Record<string, Word> = {
  compute: "line.rent",
  prepay: "line.prepay",
  "prepay-credit": "line.prepayCredit",
  "rateCard/minimum": "line.minimum",
};

export const chargeName = (host: Host, name: string): string => host.label(`charge.${name}`, name);

/** A quantity with its unit. With no `count`, the unit alone. */
export function counted(host: Host, unit: string, count?: Dec): string {
  const word = `count.${unit}`;
  if (unit === "amount") return count ? host.format.entry(count, "money") : "";
  return host.say(host.hasWord(word) ? word : "count.once", { count: count ? Number(count) : "" }).trim();
}

const monthsFrom = (host: Host, from: number, to: number): string =>
  from === to ? host.say("oneMonth", { month: from }) : host.say("monthSpan", { from, to });

/** A metered charge that bills nothing is among the prices of further use. */
const billedItems = ({ items }: OrderForm): FormItem[] =>
  items.filter((item) => !(item.isEstimate && !Number(item.amount) && !Number(item.prices[0]?.quantity)));

/** The first of the highest monthly invoices. */
export const highestInvoice = ({ periods }: OrderForm): FormPeriod =>
  periods.reduce((highest, period) => (Number(period.subtotal) > Number(highest.subtotal) ? period : highest));

/** The day, and six digits that differ with the order and with the customer. */
export function numberOf({ fingerprint }: Quote, { customer, billingAddress, startDate, issued }: Particulars): string {
  return `${issued.replaceAll("-", "")}-${sixDigitsOf([fingerprint, customer, billingAddress, startDate].join())}`;
}

function facts(host: Host, rows: [Word, string | false | undefined][]): Fact[] {
  return rows.flatMap(([word, value]): Fact[] => (value ? [[host.say(word), value]] : []));
}

function orderFacts(host: Host, { order, racks, circuits, power }: Quote, { product }: Particulars): Fact[] {
  const { format } = host;
  const size = (gb: unknown): string | undefined =>
    gb === undefined
      ? undefined
      : Number(gb) >= 1024 && Number(gb) % 256 === 0
        ? counted(host, "tb", `${Number(gb) / 1024}`)
        : counted(host, "gb", gb as Dec);
  const ofKind: [Word, string | false | undefined][] = order.offer
    ? [
        ["rentedGpu", product],
        ["gpus", format.number(order.gpus as Dec)],
        ["prepay", Number(order.prepay) > 0 && format.entry(order.prepay as Dec, "share")],
      ]
    : [
        ["server", product],
        ["servers", format.number(order.nodes as Dec)],
        ["load", format.entry(order.utilization as Dec, "share")],
        ["racks", format.number(racks)],
        ["circuits", circuits !== undefined && format.number(circuits)],
        ["power", power && counted(host, "kw", power)],
      ];
  return facts(host, [
    ["term", host.say("months", { count: Number(order.months) })],
    ...ofKind,
    ["egressMonthly", size(order.egress)],
    ["storage", size(order.storage)],
  ]);
}

function rowOf(host: Host, { lines, order, form }: Formed, item: FormItem): Row {
  const { billed, fromMonth, toMonth, unit, prices, included, yearlyRise, isDiscounted, isEstimate, amount } = item;
  const share = (value: Dec): string => host.format.entry(value, "share");
  const own = Object.hasOwn(OWN_LINES, item.line) ? OWN_LINES[item.line] : undefined;
  const name = own ? host.say(own) : chargeName(host, lines.find(({ id }) => id === item.line)?.name ?? "");
  const isSum = own !== undefined && own !== "line.rent";
  const isRecurring = billed === "monthly" || billed === "in-other-months";
  const isPartOfTerm = isRecurring && (fromMonth > form.freeMonths + 1 || toMonth < Number(order.months));
  const hasDiscounts = Number(form.termDiscount) || form.freeMonths || form.ramp.length;
  const notes = [
    isEstimate && host.say("estimate"),
    isPartOfTerm && monthsFrom(host, fromMonth, toMonth),
    // It is due at the start of its month, which is when the month before is invoiced.
    billed === "once-later" && host.say("inMonth", { month: fromMonth - 1 }),
    included && host.say("included", { quantity: counted(host, unit, included) }),
    !prices.length && !isSum && host.say("atMinimum"),
    yearlyRise && host.say("risesBy", { share: share(yearlyRise) }),
    isRecurring && !isDiscounted && !isSum && hasDiscounts && host.say("notDiscounted"),
    // That table has no sums to show the discount in.
    billed === "in-other-months" &&
      isDiscounted &&
      Number(form.termDiscount) &&
      host.say("beforeDiscount", { share: share(form.termDiscount) }),
  ].filter((note): note is string => typeof note === "string");
  return { name, notes, unit, amount, prices: isSum ? [] : prices.length ? prices : [{ quantity: item.quantity }] };
}

function sumsOf(
  host: Host,
  { form, taxes, order }: Formed,
  invoice: Invoice,
  due: string,
  credit?: Row,
): Charges["sums"] {
  const share = (value: Dec): string => host.format.entry(value, "share");
  const less: Charges["sums"] = [
    [host.say("termDiscount", { share: share(form.termDiscount), months: Number(order.months) }), invoice.discount],
    [host.say("rampDiscount"), invoice.ramp],
  ];
  const taken = less.flatMap(([label, amount]): Charges["sums"] =>
    Number(amount) ? [[label, `-${amount}` as Dec]] : [],
  );
  const taxed = taxes.map(({ name, rate }, index): Charges["sums"][number] => [
    `${chargeName(host, name)} ${share(rate)}`,
    invoice.taxes[index] ?? "0",
  ]);
  // The core's sum at list prices has the credit in it, so it is shown only where there is none.
  const list: Charges["sums"] = taken.length && !credit ? [[host.say("listTotal"), invoice.list]] : [];
  const credited: Charges["sums"] = credit?.amount ? [[credit.name, credit.amount]] : [];
  const beforeTax: Charges["sums"] = taxed.length ? [[host.say("subtotal"), invoice.subtotal]] : [];
  return [...list, ...taken, ...credited, ...beforeTax, ...taxed, [due, invoice.total]];
}

function chargesOf(host: Host, quote: Formed): Charges[] {
  const { form, firstFullMonth: month } = quote;
  const isCredit = ({ line }: FormItem): boolean => line === "prepay-credit";
  const items = billedItems(form);
  const rows = (...billed: Billed[]): Row[] =>
    items.filter((item) => billed.includes(item.billed) && !isCredit(item)).map((item) => rowOf(host, quote, item));
  const credit = items.find((item) => isCredit(item) && item.billed === "monthly");
  const isEstimated = items.some((item) => item.isEstimate && item.billed === "monthly");
  const due = host.say(isEstimated ? "dueMonthlyEstimated" : "dueMonthly", { month });
  const rates = form.usageRates.map(({ name, unit, unitPrice, included }): Row => {
    const notes = included ? [host.say("included", { quantity: counted(host, unit, included) })] : [];
    return { name: chargeName(host, name), notes, unit, prices: [{ quantity: "1", unitPrice }] };
  });
  return [
    {
      title: host.say("oneTimeCharges"),
      rows: rows("at-start"),
      sums: sumsOf(host, quote, form.atStart, host.say("dueAtStart")),
    },
    {
      title: host.say("monthlyCharges", { month }),
      rows: rows("monthly"),
      sums: sumsOf(host, quote, form.monthly, due, credit && rowOf(host, quote, credit)),
    },
    { title: host.say("otherCharges"), rows: rows("in-other-months", "once-later"), sums: [] },
    { title: host.say("usageRates"), rows: rates, sums: [] },
  ].filter((table) => table.rows.length);
}

function termsOf(host: Host, { form, firstFullMonth: month, order, taxes, currency }: Formed): string[] {
  const { freeMonths, ramp, minimum } = form;
  const reachesFullRate = month > Math.max(freeMonths, ...ramp.map(({ toMonth }) => toMonth));
  return [
    order.offer && host.say("takeOrPay"),
    freeMonths > 0 && host.say("freeMonths", { count: freeMonths }),
    ...ramp.map(({ toMonth, share }, step) => {
      const months = monthsFrom(host, (ramp[step - 1]?.toMonth ?? freeMonths) + 1, toMonth);
      return host.say("rampStep", { months, month: toMonth, share: host.format.entry(share, "share") });
    }),
    minimum && reachesFullRate && host.say("minimumBill", { month, amount: host.format.exact(minimum) }),
    billedItems(form).some(({ isEstimate }) => isEstimate) && host.say("estimatesNote"),
    host.say(taxes.length ? "inCurrency" : "inCurrencyUntaxed", { currency }),
  ].filter((term): term is string => typeof term === "string");
}

export function sheetOf(host: Host, result: Quote, particulars: Particulars): Sheet {
  const quote = result as Formed;
  const { card, form, order } = quote;
  const { format } = host;
  const number = numberOf(quote, particulars);
  const { subtotal, total, taxes } = form.atStart;
  // The taxes on one invoice have the places of its total, so this sum is exact.
  const taxAtStart = taxes.reduce((sum, tax) => sum + Number(tax), 0).toFixed(total.split(".")[1]?.length ?? 0) as Dec;
  const periods = form.periods.map(({ fromMonth: from, toMonth: to, ...each }): Sheet["total"] => [
    from === to ? host.say("oneMonth", { month: from }) : host.say("eachOfMonths", { from, to }),
    each.subtotal,
    each.tax,
    each.total,
  ]);
  return {
    number,
    seller: particulars.seller.name ?? card.name ?? "",
    heading: facts(host, [
      ["orderNumber", number],
      ["issued", format.date(particulars.issued)],
      ["validTo", card.validUntil && format.date(card.validUntil)],
      ["edition", card.version],
    ]),
    order: orderFacts(host, quote, particulars),
    charges: chargesOf(host, quote),
    payments: [[host.say("onSigning"), subtotal, taxAtStart, total], ...periods],
    total: [host.say("wholeTerm", { count: Number(order.months) }), quote.subtotal, quote.tax, quote.total],
    terms: termsOf(host, quote),
  };
}
