import type { Charge, Scenario } from "gpucost";

/** One line as the peers get it: its first monthly amount as quantity times rate, and its yearly rise. */
export interface PeerLine {
  quantity: string;
  rate: string;
  escalator: string;
}

export interface Size {
  months: number;
  options: number;
  /** In each option, with its compute. */
  lines: number;
}

export const USUAL: Size = { months: 36, options: 3, lines: 8 };
export const DISCOUNT_RATE = "0.08";

const NODES = 32;
const NODE_HOURS = NODES * 730;
const CHARGES: [per: Charge["per"], quantity: number, rate: number][] = [
  ["month", 1, 12_000.37],
  ["node-month", NODES, 911.13],
  ["hour", 730, 0.045],
  ["node-hour", NODE_HOURS, 0.1437],
  ["gpu-hour", NODE_HOURS * 8, 0.0125],
  ["gb", 20_480, 0.087],
  ["gb-month", 512_000, 0.023],
];

/** The same ledger for gpucost and for the peers. The first option is reserved, so break-evens are worked out too. */
export function ledger({ months, options, lines }: Size): { scenario: Scenario; peers: PeerLine[][] } {
  const built = Array.from({ length: options }, (_, option) => {
    const hourly = (41.17 + option * 6.935).toFixed(3);
    const charges = Array.from({ length: lines - 1 }, (_, line) => {
      const [per, quantity, rate] = CHARGES[line % CHARGES.length] ?? [];
      return {
        per,
        quantity: String(quantity),
        rate: (Number(rate) * (1 + option / 10)).toFixed(4),
        escalator: ((2 + (line % 4)) / 100).toFixed(2),
      };
    });
    return {
      option: {
        name: `option ${option}`,
        offer: { hourly, gpus: 8 },
        ...(option === 0 && { plan: { kind: "reserved" as const, months: 12, hourly } }),
        priceTrend: "0.02",
        charges: charges.map(({ per, rate, escalator }, line) => ({
          name: `charge ${line}`,
          per,
          amount: rate,
          escalator,
        })),
      },
      lines: [{ quantity: String(NODE_HOURS), rate: hourly, escalator: "0.02" }, ...charges],
    };
  });
  const workload = { gpus: NODES * 8, egress: 20_480, storage: 512_000 };
  return {
    scenario: { months, discountRate: DISCOUNT_RATE, workload, options: built.map(({ option }) => option) },
    peers: built.map(({ lines }) => lines),
  };
}
