// A user's own catalog, and calls that name its entries.
import { anyCharge, statedCard } from "./charges.mjs";
import { anyAccelerator, FULL_OFFER, statedJob, statedOffer, statedServer } from "./hardware.mjs";
import { statedApi } from "./serving.mjs";

const SECTIONS = ["offers", "servers", "facilities", "tariffs", "accelerators", "models", "inference", "apis"];

function servingRates({ int, pick, sourced }) {
  const rate = (tokens) => ({ promptTokens: tokens, tokensPerRequest: tokens, tokensPerSecond: int(2000, 20_000) });
  return { gpus: pick([1, 2, 8]), rates: [rate(128), rate(1000)], ...sourced() };
}

/** For each built-in id that inputs name: its section, and what a user could put in its place. */
const STAND_INS = {
  [FULL_OFFER]: ["offers", (random) => statedOffer(random, { needs: ["spot", "capacityBlock", "commitments"] })],
  "hgx-h100": ["servers", statedServer],
  "us-colo": ["facilities", statedCard],
  "aws/s3-standard": ["tariffs", (random) => ({ ...anyCharge(random, { isMix: true }, 0), optional: undefined })],
  "h100-sxm": ["accelerators", anyAccelerator],
  "llama-3.1-8b": ["models", statedJob],
  "nebius/qwen3-32b": ["apis", statedApi],
};

const OVERRIDES = {
  offers: ({ money }) => ({ id: FULL_OFFER, hourly: money(70) }),
  servers: ({ money }) => ({ id: "hgx-h100", price: money(300_000) }),
  facilities: () => ({ id: "us-colo", pue: 1.25 }),
  inference: (random) => ({ id: "llama-3.3-70b/h100-sxm", ...servingRates(random) }),
};

/** The call with a catalog that it uses: new entries under its own ids, entries built on others, and overrides. */
export function withOwnCatalog(random, call) {
  const { chance, pick, sometimes } = random;
  const catalog = {
    $schema: sometimes(0.1, () => "schema.json"),
    currency: sometimes(0.15, () => pick(["USD", "USD", "EUR"])),
    replace: sometimes(0.1, () => pick([true, false, false])),
  };
  const add = (section, entry) => {
    catalog[section] = [...(catalog[section] ?? []), entry];
  };
  let text = JSON.stringify(call.args);
  for (const [id, [section, make]] of Object.entries(STAND_INS)) {
    if (!text.includes(`"${id}"`) || chance(0.3)) continue;
    const ownId = section === "offers" ? "acme/big/north" : `my-${section}`;
    add(section, { ...(section !== "accelerators" && chance(0.15) ? { use: id } : make(random)), id: ownId });
    text = text.replaceAll(`"${id}"`, `"${ownId}"`);
  }
  for (const [section, make] of Object.entries(OVERRIDES)) if (chance(0.25)) add(section, make(random));
  return { ...call, args: JSON.parse(text), catalog };
}

export function anyFilter({ pick, sometimes }) {
  const filter = {
    section: sometimes(0.7, () => pick(SECTIONS)),
    search: sometimes(0.5, () => pick(["h100", "AWS p5", "llama 70b", "colo", "egress", "no such thing"])),
    provider: sometimes(0.2, () => pick(["aws", "GCP", "acme"])),
    region: sometimes(0.15, () => pick(["us-east-1", "global"])),
    accelerator: sometimes(0.25, () => pick(["h100", "b200", "a100-40gb"])),
  };
  return sometimes(0.15, () => filter.search) ?? filter;
}

export const anyId = ({ pick }) =>
  pick([
    ...Object.keys(STAND_INS),
    "AWS/P5.48xlarge/US-East-1",
    "nebius/h100-sxm",
    "llama-3.3-70b/h100-sxm",
    "aws/p5.48xlarg",
    "aws/p5.48xlarge/nowhere",
  ]);
