// What each quote page offers, and so what the server accepts. A card is read each time, so that the two never differ.
import { readFile } from "node:fs/promises";

/** @typedef {import("gpucost/elements").QuoteSetup} QuoteSetup */

/** @type {(path: string | URL) => Promise<import("gpucost").RateCard>} */
const readCard = async (path) => JSON.parse(await readFile(path, "utf8"));

const seller = { address: "1 Example Street, Exampleton", contact: "sales@example.com" };

/** @type {Map<string, () => Promise<QuoteSetup>>} By the name of the page. */
export const SETUPS = new Map([
  [
    "quote",
    async () => ({
      rateCard: await readCard(process.env.RATE_CARD ?? new URL("../rate-cards/usd.json", import.meta.url)),
      seller,
      servers: ["hgx-h100", "hgx-h200", "hgx-b200"],
      terms: [12, 24, 36, 60],
      order: { selections: { "Cross-connect": 2 } },
    }),
  ],
  [
    "rent",
    async () => ({
      rateCard: await readCard(new URL("../rate-cards/gpus.json", import.meta.url)),
      seller,
      servers: [],
      terms: [6, 12, 24, 36],
      order: { months: 24, prepay: "20%" },
      // Made up, like the card. It converts the cloud's prices for the comparison.
      exchangeRates: { USD: 0.9 },
    }),
  ],
]);
