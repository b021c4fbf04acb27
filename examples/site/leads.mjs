// Verifies a quote that a quote page submits, keeps it once, and answers the customer.
import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { CostError, quote, verify } from "gpucost";
import { reply } from "./replies.mjs";

/** A folder with one JSON file for each lead. */
const LEADS = process.env.LEADS ?? "leads";

/**
 * The server's own quote for the order that was sent, or the name of the reply that refuses it.
 * @type {(sent: string, setup: import("./setups.mjs").QuoteSetup, today: string) => import("gpucost").Quote | "unreadable" | "expired" | "changed"}
 */
function ownQuote(sent, { rateCard, servers, terms, exchangeRates }, today) {
  try {
    const theirs = JSON.parse(sent);
    if (!theirs?.order) return "unreadable";
    const { valid, differences } = verify(theirs, rateCard, { today, servers, terms, exchangeRates });
    if (valid) return quote({ ...theirs.order, rateCard, exchangeRates });
    return differences.some(({ code }) => code === "expired" || code === "not-yet-valid") ? "expired" : "changed";
  } catch (error) {
    // A fault in the server's own card is no fault of the customer's.
    if (error instanceof CostError && error.issues.some(({ path }) => /^\/(rateCard|servers)/.test(path))) throw error;
    return "unreadable";
  }
}

/** @type {(form: FormData, setup: import("./setups.mjs").QuoteSetup, origin: import("./replies.mjs").Origin) => Promise<[status: number, page: string]>} */
export async function takeLead(form, setup, origin) {
  const [email, sent, customer, billingAddress, startDate, formNumber] = [
    "email",
    "quote",
    "quote.customer",
    "quote.billingAddress",
    "quote.startDate",
    "quote.number",
  ].map((name) => String(form.get(name) ?? "").trim());
  const received = new Date().toISOString();
  const own = ownQuote(sent, setup, received.slice(0, 10));
  if (typeof own === "string") return [own === "unreadable" ? 400 : 422, reply(origin, own)];
  if (!/^\S{1,64}@\S{1,255}$/.test(email)) return [422, reply(origin, "noEmail")];
  // Today has not yet ended everywhere until a day and a half after it began in UTC.
  if (startDate && !(Date.parse(startDate) > Date.now() - 36 * 3_600_000)) return [422, reply(origin, "noStart")];

  // The same request has the same reference, so a double click or a reload finds its file there already.
  const lead = { email, customer, billingAddress, startDate, quote: own };
  const identity = JSON.stringify({ ...lead, email: email.toLowerCase(), quote: own.fingerprint });
  const reference = createHash("sha256").update(identity).digest("hex").slice(0, 12).toUpperCase();
  await mkdir(LEADS, { recursive: true });
  const text = JSON.stringify({ reference, received, formNumber, ...lead });
  await writeFile(join(LEADS, `${reference}.json`), text, { flag: "wx" }).catch((error) => {
    if (error.code !== "EEXIST") throw error;
  });
  const total = new Intl.NumberFormat(origin.language, { style: "currency", currency: own.currency }).format(own.total);
  return [200, reply(origin, "thanks", { total, email, reference })];
}
