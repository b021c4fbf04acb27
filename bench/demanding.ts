// Inputs that are small to write and hard to price, and a catalog far larger than the built-in one.
import { type Alternative, type Charge, CostError, compare, loadCatalog, type Scenario } from "gpucost";
import { figure, markdownTable, race } from "./measure.js";
import { ledger, USUAL } from "./scenario.js";

const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));
const offer = { hourly: 10, gpus: 8 };
const server = { price: 120_000, gpus: 8, peakPower: 10 };
const volumeTiers: Charge = {
  name: "Power",
  per: "kw-month",
  tierMode: "volume",
  tiers: [{ upTo: 100, amount: 185 }, { amount: 170 }],
};

/** Owned, then reserved at that rate, then on demand. */
const mix = (hourly: number, own: Alternative): Alternative => ({
  parts: [own, { offer, plan: { kind: "reserved", months: 12, hourly } }, { name: "burst", offer }],
});
const tieredMix = (gpus: number): Scenario => ({
  workload: { gpus, utilization: 0.7 },
  options: [mix(6, { server, charges: [volumeTiers] })],
});
const longest = (options: Alternative[], workload: Scenario["workload"] = { gpus: 800 }): Scenario => ({
  months: 600,
  discountRate: 0.08,
  workload,
  options,
});
const charges = (charge: Charge): Charge[] => times(256, (index) => ({ ...charge, name: `charge ${index}` }));
const tiers = times(64, (index) => ({ ...(index < 63 && { upTo: 100 * (index + 1) }), share: 0.01 }));
const tiedParts: Alternative = {
  parts: [...times(2, (): Alternative => ({ offer, plan: { kind: "reserved", months: 12, hourly: 6 } })), { offer }],
};

const HARD: Record<string, Scenario> = {
  "a mix of 80,000 GPUs with volume tiers": tieredMix(80_000),
  "a mix of 80,000 GPUs whose parts tie": { workload: { gpus: 80_000 }, options: [tiedParts] },
  "a growing mix on a week's trace of 30,000 GPUs": {
    months: 60,
    discountRate: 0.08,
    workload: { hourlyGpus: times(168, (hour) => Math.round(18_000 + 12_000 * Math.sin(hour / 4))), growth: 0.2 },
    options: [
      {
        parts: [
          { server: "hgx-h100", facility: "us-colo" },
          { offer: "aws/p5.48xlarge", plan: { kind: "reserved", months: 12, hourly: 18 } },
          { offer: "aws/p5.48xlarge" },
        ],
      },
    ],
  },
  "600 purchases, with 256 shares of the hardware": longest([
    { server, lifeMonths: 1, charges: charges({ of: "hardware", per: "year", share: 0.01 }) },
  ]),
  "64 tiers on 256 shares of a changing bill": longest([
    {
      offer,
      plan: { kind: "reserved", months: 1, hourly: 6 },
      priceTrend: 0.01,
      charges: charges({ of: "bill", tiers }),
    },
  ]),
  "64 slow options with monthly loans": longest(
    times(64, (index) => ({ server, lifeMonths: 1, speed: 0.5 + index / 200, financing: { rate: 0.1, months: 1 } })),
    { gpus: 800, utilization: 0.7, growth: 0.01 },
  ),
};

/** A refusal is an answer too. */
function answer(scenario: Scenario): string {
  try {
    compare(scenario);
    return "priced";
  } catch (error) {
    if (error instanceof CostError && error.issues.every(({ code }) => code === "limit")) return "refused";
    throw error;
  }
}

export function demanding(): string {
  const { scenario } = ledger(USUAL);
  const offers = times(10_000, (index) => ({ id: `acme/node-${index}/north`, ...offer }));
  const catalog = loadCatalog({ offers });
  const [plain = 0, withCatalog = 0] = race([() => compare(scenario), () => compare(scenario, { catalog })]);
  const [small = 0, large = 0] = race([256, 2560].map((gpus) => () => compare(tieredMix(gpus))));
  const hard = Object.entries(HARD).map(([name, scenario]) => {
    const start = performance.now();
    const outcome = answer(scenario);
    return [`Seconds for ${name}, ${outcome}`, figure((performance.now() - start) / 1000), "2"];
  });
  return markdownTable(
    ["`compare`", "Measured", "At most"],
    [
      ["Times the time, with a loaded catalog of 10,000 offers", figure(withCatalog / plain), "2"],
      ["Times the time, for a mix with volume tiers at ten times 256 GPUs", figure(large / small), "15"],
      ...hard,
    ],
  );
}
