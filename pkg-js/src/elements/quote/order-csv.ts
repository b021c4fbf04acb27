// The order form as a CSV file in the customer's language. Its figures are plain decimals, which any program reads.
import { type Cell, csvText } from "../../csv-text.js";
import type { Quote } from "../../types.js";
import type { Host } from "../widget.js";
import { type Charges, counted, type Fact, type Particulars, type Sheet } from "./sheet.js";

const HEADING = ["section", "item", "quantity", "unit", "unitPrice", "amount", "currency", "note"] as const;

export function orderCsv(
  host: Host,
  { currency, fingerprint, taxes }: Quote,
  sheet: Sheet,
  particulars: Particulars,
): string {
  const [form, payments] = [host.say("orderForm"), host.say("payments")];
  const words = (item: string, note: string): Cell[] => [form, item, "", "", "", "", "", note];
  const sum = (section: string, item: string, amount?: string, note = ""): Cell[] => [
    section,
    item,
    "",
    "",
    "",
    amount,
    currency,
    note,
  ];
  const charges = ({ title, rows, sums }: Charges): Cell[][] => [
    ...rows.flatMap(({ name, notes, unit, prices, amount }) =>
      (prices.length ? prices : [{}]).map(({ quantity, unitPrice }, tier) => [
        ...[title, name, quantity, quantity && counted(host, unit), unitPrice],
        ...(tier ? ["", currency, ""] : [amount, currency, notes.join("; ")]),
      ]),
    ),
    ...sums.map(([label, amount]) => sum(title, label, amount)),
  ];
  const payment = ([label, beforeTax = "0", tax = "0", total]: Sheet["total"], index: number): Cell[] => {
    const split = [`${host.say("subtotal")} ${beforeTax}`, `${host.say("tax")} ${tax}`];
    const isMonthly = index > 0 && index < sheet.payments.length;
    return sum(
      payments,
      label,
      total,
      [isMonthly ? host.say("eachInvoice") : [], taxes.length ? split : []].flat().join("; "),
    );
  };
  const facts: Fact[] = [
    ...sheet.heading,
    [host.say("seller"), sheet.seller],
    ...(["customer", "billingAddress", "startDate"] as const).map((key): Fact => [host.say(key), particulars[key]]),
    ...sheet.order,
    [host.say("fingerprint"), fingerprint],
  ];
  return csvText([
    HEADING.map((word) => host.say(word)),
    ...facts.filter(([, value]) => value).map(([label, value]) => words(label, value)),
    ...sheet.charges.flatMap(charges),
    ...[...sheet.payments, sheet.total].map(payment),
    ...sheet.terms.map((term) => words("", term)),
  ]);
}
