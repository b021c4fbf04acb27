// Verifies a quote that the quote page submits, keeps it, and answers the customer.
import { appendFile, readFile } from "node:fs/promises";
import { verify } from "gpucost";

const CARD = process.env.RATE_CARD ?? new URL("../rate-cards/usd.json", import.meta.url);
/** One line of JSON for each lead. */
const LEADS = process.env.LEADS ?? "leads.jsonl";

/**
 * What the page offers and the server accepts. The card is read each time, so that the two never differ.
 * @type {() => Promise<import("gpucost/elements").QuoteSetup>}
 */
export async function readSetup() {
  return {
    rateCard: JSON.parse(await readFile(CARD, "utf8")),
    servers: ["hgx-h100", "hgx-h200", "hgx-b200"],
    terms: [12, 24, 36, 60],
    order: { selections: { "Cross-connect": 2 } },
  };
}

/** @type {(text: unknown) => string} */
const escaped = (text) => String(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @type {(title: string, ...paragraphs: string[]) => string} */
export const page = (title, ...paragraphs) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<link rel="stylesheet" href="site.css">
<main>
<h1>${escaped(title)}</h1>
${paragraphs.map((text) => `<p>${escaped(text)}</p>`).join("\n")}
<p><a href="quote.html">Make another quote</a></p>
</main>
</html>`;

/** @type {(form: URLSearchParams) => Promise<[status: number, page: string]>} */
export async function takeLead(form) {
  const email = form.get("email") ?? "";
  let quote;
  try {
    quote = JSON.parse(form.get("quote") ?? "");
  } catch {
    return [400, page("The quote cannot be read", "Go back, and send it again.")];
  }
  const { rateCard, servers, terms, exchangeRates } = await readSetup();
  const received = new Date().toISOString();
  const today = received.slice(0, 10);
  const { valid, differences } = verify(quote, rateCard, { today, servers, terms, exchangeRates });
  if (!valid) {
    const reasons = differences.slice(0, 5).map(({ path, message }) => `${path}: ${message}`);
    const advice = "Our prices may have changed. Go back and reload the page, which keeps your order.";
    return [422, page("This is not a quote from our rate card", advice, ...reasons)];
  }
  if (!/^\S{1,64}@\S{1,255}$/.test(email))
    return [422, page("We need your email address", "Go back, and enter it under the quote.")];
  await appendFile(LEADS, `${JSON.stringify({ received, email, quote })}\n`);
  const { order, total, currency, fingerprint } = quote;
  const amount = new Intl.NumberFormat("en-US", { style: "currency", currency }).format(total);
  return [
    200,
    page(
      "Thank you",
      `Your quote of ${amount} is verified: ${order.nodes} × ${order.server.id}, for ${order.months} months.`,
      `We have kept it with your address, ${email}. Its reference is ${fingerprint.slice(0, 12)}.`,
    ),
  ];
}
