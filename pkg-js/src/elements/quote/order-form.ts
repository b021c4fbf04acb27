// An order form to sign, on the page and on paper.
import { html, nothing } from "lit";
import type { Dec, Quote } from "../../types.js";
import { table } from "../charts/figure.js";
import type { Host, View } from "../widget.js";
import type { Word } from "../words.js";
import { type Charges, counted, type Fact, type Particulars, type Row, type Sheet } from "./sheet.js";

/** An empty value leaves a line to fill in by hand. */
const fact = ([label, value]: Fact): View =>
  html`<div><dt>${label}</dt><dd class=${value ? "" : "to-fill"}>${value}</dd></div>`;

function rowView(host: Host, { name, notes, unit, prices, amount }: Row): View {
  const { format } = host;
  const price = (each?: Dec): string =>
    !each ? "" : unit === "amount" ? format.entry(each, "share") : format.price(each);
  const stack = (texts: string[]): View[] => texts.filter(Boolean).map((text) => html`<div>${text}</div>`);
  return html`<tr>
    <th scope="row">${name}${notes.length ? html` <small>${notes.join(" · ")}</small>` : nothing}</th>
    <td class="count">${stack(prices.map(({ quantity }) => counted(host, unit, quantity)))}</td>
    <td class="each">${stack(prices.map(({ unitPrice }) => price(unitPrice)))}</td>
    <td>${amount ? host.format.exact(amount) : ""}</td>
  </tr>`;
}

function chargesView(host: Host, { title, rows, sums }: Charges): View {
  const heading = [title, host.say("quantity"), host.say("unitPrice"), host.say("amount")];
  const sum = ([label, amount]: Charges["sums"][number]): View =>
    html`<tr><th scope="row" colspan="3">${label}</th><td>${host.format.exact(amount)}</td></tr>`;
  return html`<table class="charges" part="table">
    <thead><tr>${heading.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => rowView(host, row))}</tbody>
    ${sums.length ? html`<tbody class="sums">${sums.map(sum)}</tbody>` : nothing}
  </table>`;
}

function paymentsView(host: Host, { payments, total }: Sheet, isTaxed: boolean): View {
  const columns = <Cell>([label, beforeTax, tax, withTax]: Cell[]): Cell[] =>
    (isTaxed ? [label, beforeTax, tax, withTax] : [label, withTax]) as Cell[];
  const written = ([label, ...amounts]: Sheet["total"]): string[] =>
    columns([label, ...amounts.map((amount) => host.format.exact(amount))]);
  const heading = columns<Word>(["payments", "subtotal", "tax", isTaxed ? "afterTax" : "amount"]).map((word) =>
    host.say(word),
  );
  return html`<div class="payments" part="schedule">${table([heading, ...payments.map(written)], [written(total)])}</div>`;
}

export function orderForm(host: Host, { fingerprint, taxes }: Quote, sheet: Sheet, particulars: Particulars): View {
  const { seller, customer, billingAddress, startDate } = particulars;
  const party = (word: Word, name: string, address: string): View =>
    html`<dl>${fact([host.say(word), name])}${word === "seller" && !address ? nothing : fact([host.say(word === "seller" ? "address" : "billingAddress"), address])}</dl>`;
  const signature = (word: Word): View =>
    html`<div><strong>${host.say(word)}</strong><p>${host.say("nameAndTitle")}</p><p>${host.say("dateAndSignature")}</p></div>`;
  // A table's head is printed again on each page.
  return html`<table class="order" part="order" role="presentation">
    <thead><tr><td><div class="row letterhead">
      <p class="heading" part="title">${sheet.seller}</p><p>${host.say("orderForm")} <span class="quiet">${sheet.number}</span></p>
    </div></td></tr></thead>
    <tbody><tr><td><div class="sheet">
      <div class="parties">${party("seller", sheet.seller, seller.address ?? "")}${party("customer", customer, billingAddress)}</div>
      <dl class="facts" part="facts">
        ${sheet.heading.slice(1).map(fact)}${fact([host.say("startDate"), startDate && host.format.date(startDate)])}${sheet.order.map(fact)}
      </dl>
      ${sheet.charges.map((charges) => chargesView(host, charges))}
      ${paymentsView(host, sheet, taxes.length > 0)}
      <div class="closing">
        <ul class="terms" part="terms">${sheet.terms.map((text) => html`<li>${text}</li>`)}</ul>
        <div class="signatures">${signature("forSeller")}${signature("forCustomer")}</div>
        <p class="note">${host.say("fingerprint")} <span class="digest">${fingerprint}</span></p>
      </div>
    </div></td></tr></tbody>
  </table>`;
}
