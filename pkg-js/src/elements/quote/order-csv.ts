// The order form as a CSV file in the customer's language. Where that has a decimal comma, so has the file, and its cells
// are separated by semicolons, as the customer's spreadsheet expects.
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
  const hasComma = host.format.number(1.5).includes(",");
  const figure = (digits?: string): Cell => (hasComma ? digits?.replace(".", ",") : digits);
  const words = (item: string, note: string): Cell[] => [form, item, "", "", "", "", "", note];
  const sum = (section: string, item: string, amount?: string, note = ""): Cell[] => [
    section,
    item,
    "",
    "",
    "",
    figure(amount),
    currency,
    note,
  ];
  const charges = ({ title, rows, sums }: Charges): Cell[][] => [
    ...rows.flatMap(({ name, notes, unit, prices, amount }) =>
      (prices.length ? prices : [{}]).map(({ quantity, unitPrice }, tier) => [
        ...[title, name, figure(quantity), quantity && counted(host, unit), figure(unitPrice)],
        ...(tier ? ["", currency, ""] : [figure(amount), currency, notes.join("; ")]),
      ]),
    ),
    ...sums.map(([label, amount]) => sum(title, label, amount)),
  ];
  const payment = ([label, beforeTax, tax, total]: Sheet["total"]): Cell[] => {
    const split = `${host.say("subtotal")} ${figure(beforeTax)}; ${host.say("tax")} ${figure(tax)}`;
    return sum(payments, label, total, taxes.length ? split : "");
  };
  const facts: Fact[] = [
    ...sheet.heading,
    [host.say("seller"), sheet.seller],
    ...(["customer", "billingAddress"] as const).map((key): Fact => [host.say(key), particulars[key]]),
    [host.say("startDate"), particulars.startDate && host.format.date(particulars.startDate)],
    ...sheet.order,
    [host.say("fingerprint"), fingerprint],
  ];
  return csvText(
    [
      HEADING.map((word) => host.say(word)),
      ...facts.filter(([, value]) => value).map(([label, value]) => words(label, value)),
      ...sheet.charges.flatMap(charges),
      ...[...sheet.payments, sheet.total].map(payment),
      ...sheet.terms.map((term) => words("", term)),
    ],
    hasComma ? ";" : ",",
  );
}
