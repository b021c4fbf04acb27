// The request of each function that takes no scenario and no file.
import { anyCharge, anyCircuit, anyFacility, DRIVERS, selectionsFor, TARIFFS, unitCharge } from "./charges.mjs";
import { ACCELERATORS, anyFabric, anyInterruptions, anyJob, anyMeasurement, anyServer } from "./hardware.mjs";
import { anyPorting, anyTransfer } from "./options.mjs";
import { exchangeRatesFor } from "./scenarios.mjs";
import { anyReplica } from "./serving.mjs";

const METHODS = [
  "straight-line",
  "macrs-5",
  "macrs-7",
  "double-declining",
  "written-down-value",
  "sum-of-years-digits",
  "first-year",
];

export function anyMethod({ pick, share, maybe }) {
  const kind = pick(METHODS);
  return pick([kind, kind, { kind }, { decliningBalance: share(5, 100), halfFirstYear: maybe(pick([true, false])) }]);
}

export function anyOrder(random) {
  const { int, list, sometimes, share, size, months, count } = random;
  const rateCard = anyFacility(random);
  if (random.chance(0.2)) {
    const offer = {
      id: "gpu",
      gpus: random.pick([1, 8]),
      [random.pick(["perGpuHour", "hourly", "monthly"])]: int(1, 900) / 100,
    };
    const order = {
      offer: "gpu",
      gpus: 8 * int(1, 40),
      months: months(40),
      prepay: sometimes(0.5, () => share(0, 100)),
    };
    return { rateCard: { ...rateCard, offers: [offer] }, ...order, storage: sometimes(0.3, size) };
  }
  const currency = rateCard.charges && !rateCard.use ? random.currency() : undefined;
  return {
    rateCard: currency ? { ...rateCard, currency } : rateCard,
    server: anyServer(random),
    nodes: count(40),
    months: months(40),
    utilization: sometimes(0.4, () => share(0, 100)),
    egress: sometimes(0.3, size),
    storage: sometimes(0.3, size),
    bandwidth: sometimes(0.25, () => list(1, 22, () => int(0, 9000))),
    selections: selectionsFor(random, rateCard),
    exchangeRates: exchangeRatesFor(random, currency),
  };
}

export const FORMULAS = {
  tariff(random) {
    const { pick, int, size, either } = random;
    return either(
      () => ({ use: pick(TARIFFS.slice(0, 2)), quantity: size() }),
      () => ({ ...unitCharge(random, pick(DRIVERS)), quantity: int(0, 30_000) }),
      () => ({ ...anyCharge(random, {}, 0), quantity: int(0, 400) / 4 }),
    );
  },
  amortize: (random) => ({
    cost: random.money(900_000),
    months: random.months(90),
    residualValue: random.sometimes(0.6, () => random.money(30_000)),
    method: random.sometimes(0.9, () => anyMethod(random)),
    currency: random.currency(),
  }),
  reservedRate: ({ money, months, sometimes, pick, currency }) => ({
    onDemandHourly: money(90),
    months: months(60),
    hourly: sometimes(0.8, () => money(50)),
    upfront: sometimes(0.5, () => money(300_000)),
    hoursPerMonth: sometimes(0.2, () => pick([720, 744])),
    currency: currency(),
  }),
  savingsPlan: ({ list, int, sometimes, money, name, currency }) => ({
    usage: list(1, 4, (index) => ({
      name: sometimes(0.5, () => name(`Use ${index}`)),
      quantity: int(2, 40),
      reserved: sometimes(0.3, () => int(0, 3)),
      onDemand: int(500, 999) / 100,
      instancePlan: sometimes(0.5, () => money(4)),
      computePlan: sometimes(0.8, () => money(5)),
    })),
    instanceCommitment: sometimes(0.6, () => money(60)),
    computeCommitment: sometimes(0.7, () => money(120)),
    currency: currency(),
  }),
  throughput: (random) => ({
    job: anyJob(random),
    accelerator: random.pick(ACCELERATORS),
    gpus: random.pick([1, 8, 32, 100, 256, 1024, 16_384]),
    gpusPerNode: random.sometimes(0.2, () => random.pick([1, 4, 16, 72])),
    fabric: random.sometimes(0.6, () => anyFabric(random)),
    against: random.sometimes(0.2, () => anyFabric(random)),
    overhead: random.sometimes(0.2, () => random.share(0, 30)),
    measured: random.sometimes(0.2, () => anyMeasurement(random)),
  }),
  serving: anyReplica,
  goodput: (random) => ({
    ...anyInterruptions(random),
    gpus: random.sometimes(0.9, () => random.pick([8, 512, 16_384, 900_000])),
    spareNodes: random.sometimes(0.4, () => random.int(0, 8)),
  }),
  porting(random) {
    const { money, int, pick, sometimes, count, months, currency } = random;
    const side = () => ({ hourly: money(60), gpus: sometimes(0.6, () => pick([4, 8, 16])) });
    return {
      from: { ...side(), speed: sometimes(0.2, () => `${int(50, 200)}%`) },
      to: { ...side(), speed: `${int(20, 250)}%` },
      nodeHoursPerMonth: count(30_000),
      months: months(48),
      ...anyPorting(random),
      currency: currency(),
    };
  },
  transfer: (random) => ({ ...anyTransfer(random), currency: random.currency() }),
  loan: ({ money, share, months, sometimes, pick, currency }) => ({
    principal: money(900_000),
    rate: share(0, 25),
    months: months(84),
    balloon: sometimes(0.4, () => money(50_000)),
    inAdvance: sometimes(0.5, () => pick([true, false])),
    currency: currency(),
  }),
  cashFlows: ({ pick, int, list, cents, sometimes, share, currency }) => ({
    flows: pick([
      [-int(1, 9000), ...list(1, 12, () => cents(2000))],
      list(1, 8, () => int(-90_000, 90_000) / 100),
      [-1600, int(9000, 11_000), -10_000],
    ]),
    rate: sometimes(0.7, () => share(0, 30)),
    currency: currency(),
  }),
  circuitPower: anyCircuit,
  quote: anyOrder,
  demandShape({ pick, int, sometimes }) {
    const kind = pick(["office-hours", "weeks-on-and-off", "base-with-bursts"]);
    return {
      kind,
      peak: int(64, 1024) / 4,
      base: sometimes(0.6, () => int(0, 17)),
      on: sometimes(0.5, () => pick([int(1, 24), `${int(1, 12)} h`])),
      off: sometimes(kind === "office-hours" ? 0 : 0.5, () => pick([int(1, 100), "2 days"])),
    };
  },
};
