// Calls of the functions that take a scenario or a result. Most start from an answer, which shows the names and paths.
import { anyFilter } from "./catalogs.mjs";
import { anyMethod, anyOrder } from "./formulas.mjs";
import { placesIn } from "./pointers.mjs";
import { variedScenario } from "./scenarios.mjs";
import { shortScenario } from "./short-scenarios.mjs";

const variedOrShort = (random, shape) =>
  random.chance(0.12) ? shortScenario(random, shape?.kind) : variedScenario(random, shape);

/** `build` makes the arguments from the result of `first`. */
const after = (first, build) => ({ first, build });

function afterCompare(random, build, shape) {
  const scenario = variedOrShort(random, { leastOptions: 2, ...shape });
  return after({ call: "compare", args: [scenario] }, (result) => [scenario, build(result)]);
}

const WHOLE_KEYS = /([mM]onths?|[nN]odes|[gG]pus|runs|zones|layers|Units|Size|Length|Parallel|phases|machines)$/;

/** A figure of the resolved scenario, and values on both sides of it. */
function anyRange({ pick, chance }, { scenario }) {
  if (chance(0.15))
    return pick([
      { path: "/discountRate", low: "0%", high: "25%" },
      { path: "/workload/egress", low: "1 TB", high: "900 TB" },
      { path: "/workload/utilization", low: "5%", high: 1 },
      { path: "/months", low: 6, high: "4 years" },
    ]);
  const figures = placesIn(scenario).filter(
    ({ pointer, value }) => /^-?[\d.]+$/.test(value) && !/version|speedModel|asOf|hourlyGpus|bandwidth/.test(pointer),
  );
  const prices = figures.filter(({ key }) => /^(price|hourly|utilization)$/.test(key));
  const { pointer, value } = pick(prices.length && chance(0.4) ? prices : figures);
  const scaled = (factor) =>
    WHOLE_KEYS.test(pointer) ? Math.ceil(value * factor) : Number((value * factor).toPrecision(6));
  const [low, high] = [scaled(pick([0.1, 0.5, 0.9])), value > 0 && value <= 1 ? 1 : scaled(pick([1.1, 2, 4]))];
  return { path: pointer, low: Math.min(low, high), high: Math.max(low, high) };
}

function anyRanges(random, result) {
  const ranges = random.list(1, 3, () => anyRange(random, result));
  return Object.fromEntries(ranges.map(({ path, ...range }) => [path, range]));
}

function anyAxis(random, result) {
  const { path, low, high } = anyRange(random, result);
  return random.pick([
    { path, values: [low, high] },
    { path, from: low, to: high, steps: random.int(2, 4) },
  ]);
}

/** Either may be an option that was left out. */
function anyPair({ chance }, { scenario }) {
  const [first, second] = scenario.options;
  return chance(0.5) ? { option: first.name, against: second.name } : { option: second.name, against: first.name };
}

function afterAnyResult(random, build) {
  const isQuote = random.chance(0.4);
  return after({ call: isQuote ? "quote" : "compare", args: [(isQuote ? anyOrder : variedScenario)(random)] }, build);
}

const yesOrNo = ({ sometimes, pick }) => sometimes(0.2, () => pick([true, false]));

export const ANALYSES = {
  compare(random) {
    const args = [variedOrShort(random)];
    return random.chance(0.05) ? after({ call: "compare", args }, ({ scenario }) => [scenario]) : { args };
  },
  priceToBeat: (random) => ({ args: [variedOrShort(random, { leastOptions: 2 })] }),
  breakdown: (random) =>
    after({ call: "compare", args: [variedScenario(random)] }, ({ currency, cheapest, options }) => [
      { currency, cheapest, options },
    ]),
  toCsv: (random) =>
    afterAnyResult(random, (result) => [result, { table: random.pick([undefined, "lines", "months", "order"]) }]),
  toMarkdown: (random) => afterAnyResult(random, (result) => [result]),
  verify(random) {
    const { pick, chance, sometimes } = random;
    const order = anyOrder(random);
    return after({ call: "quote", args: [order] }, (quote) => {
      if (chance(0.35)) {
        const { parent, key, value } = pick(placesIn(quote).filter((place) => typeof place.value !== "object"));
        parent[key] = typeof value === "number" ? value + 1 : pick(["1.00", undefined]);
      }
      const today = sometimes(0.9, () => pick(["2027-01-15", "2027-02-15", "2036-01-01"]));
      const offered = sometimes(0.2, () => ({ servers: ["hgx-h100", order.server], terms: [12, 24, 36] }));
      const servers = sometimes(0.7, () => "any");
      return [quote, order.rateCard, { today, exchangeRates: order.exchangeRates, servers, ...offered }];
    });
  },
  orderChoices(random) {
    const { sometimes } = random;
    const { rateCard, server, nodes, months, utilization, selections, exchangeRates } = anyOrder(random);
    const order = sometimes(0.5, () => ({ nodes, months, utilization, selections }));
    const offered = { servers: sometimes(0.5, () => [server]), terms: sometimes(0.4, () => [months, 48]) };
    return { args: [{ rateCard, order, exchangeRates, ...offered }] };
  },
  describeInputs: (random) =>
    afterCompare(random, (result) => {
      const input = () => ({
        path: anyRange(random, result).path,
        ...random.sometimes(0.2, () => ({ min: 0, max: 100, step: 1 })),
      });
      return { inputs: random.sometimes(0.7, () => random.list(1, 3, input)) };
    }),
  portCase(random) {
    const { sometimes, int, share, money, wait, months } = random;
    const scenario = variedScenario(random, { kind: "training" });
    const request = {
      option: sometimes(0.2, () => scenario.options.at(-1).name),
      ...sometimes(0.3, () => ({ offer: "aws/trn1.32xlarge", plan: "on-demand" })),
      speed: sometimes(0.5, () => share(10, 100)),
      engineerWeeks: sometimes(0.4, () => int(0, 90)),
      weeklyCost: sometimes(0.4, () => money(9000)),
      delay: sometimes(0.4, wait),
      share: sometimes(0.4, () => share(5, 100)),
      months: sometimes(0.4, () => months(48)),
    };
    return { args: [scenario, request] };
  },
  servingCurves(random) {
    const { sometimes, list, int } = random;
    const scenario = variedScenario(random, { kind: "inference" });
    const target = () => int(5, 120) / 1000;
    scenario.workload.secondsPerToken ??= sometimes(0.95, target);
    return { args: [scenario, { secondsPerToken: sometimes(0.7, () => list(1, 4, target)) }] };
  },
  rightSize(random) {
    const { sometimes, list, int, pick } = random;
    const offers = sometimes(0.25, () =>
      pick(["aws p5.48xlarge us-east-1", { ...anyFilter(random), provider: "nebius" }]),
    );
    const nodes = sometimes(0.6, () => list(1, 4, () => int(1, 64)));
    return { args: [variedScenario(random, { kind: "training" }), { nodes, offers }] };
  },
  shortlist(random) {
    const { sometimes, list, int, pick } = random;
    const scenario = variedScenario(random, { leastOptions: 0 });
    const offers = pick(["aws p5.48xlarge us-east-1", "gcore", { provider: "nebius" }]);
    const plans = sometimes(0.4, () => list(1, 3, () => pick(["on-demand", "spot", "reserved", "reserved-1y"])));
    return { args: [scenario, { offers, plans, top: sometimes(0.5, () => int(1, 5)) }] };
  },
  pipeline(random) {
    const { list, sometimes, name, pick } = random;
    const stage = (index) => {
      const scenario = variedScenario(random, { kind: pick(["training", "training", "training", "steady"]) });
      const option = sometimes(0.3, () => scenario.options[0].name);
      return {
        name: sometimes(0.7, () => name(`Stage ${index}`)),
        scenario,
        option,
        alongside: sometimes(index ? 0.4 : 0, () => true),
      };
    };
    return { args: [{ stages: list(1, 2, stage) }] };
  },
  finance(random) {
    const { sometimes, share, months } = random;
    const tax = () => ({
      taxRate: share(0, 40),
      depreciation: sometimes(0.8, () => anyMethod(random)),
      depreciationMonths: sometimes(0.3, () => months(72)),
    });
    const scenario = variedOrShort(random);
    return { args: [scenario, { ...sometimes(0.75, tax), baseline: sometimes(0.2, () => scenario.options[0].name) }] };
  },
  margin(random) {
    const { sometimes, share, money } = random;
    const scenario = variedOrShort(random, { kind: sometimes(0.95, () => "steady") });
    const request = {
      perGpuHour: money(12),
      option: sometimes(0.3, () => scenario.options?.at(-1)?.name),
      prepay: sometimes(0.3, () => share(0, 100)),
      priceTrend: sometimes(0.4, () => share(-40, 30)),
    };
    return { args: [scenario, request] };
  },
  sweep: (random) =>
    afterCompare(random, (result) => ({
      ...anyAxis(random, result),
      by: random.sometimes(0.3, () => anyAxis(random, result)),
      verdict: yesOrNo(random),
    })),
  solve: (random) =>
    afterCompare(random, (result) => {
      const { path, low, high } = anyRange(random, result);
      return {
        path,
        ...anyPair(random, result),
        ...random.pick([
          { from: low, to: high },
          { from: high, to: low },
        ]),
      };
    }),
  sensitivity: (random) =>
    afterCompare(random, (result) => ({
      ...random.pick([{}, { swing: random.share(1, 50) }, { ranges: anyRanges(random, result) }]),
      ...random.sometimes(0.4, () => anyPair(random, result)),
      verdict: yesOrNo(random),
    })),
  simulate: (random) =>
    afterCompare(random, (result) => ({
      ranges: anyRanges(random, result),
      draws: random.int(1, 20),
      seed: random.sometimes(0.7, () => random.int(0, 1e9)),
      firstDraw: random.sometimes(0.3, () => random.int(0, 50)),
      verdict: yesOrNo(random),
    })),
  flexibility(random) {
    const { sometimes, int, share, pick } = random;
    const scenario = variedScenario(random, { kind: pick(["steady", "steady", "trace", "trace", "inference"]) });
    const month = sometimes(0.5, () => int(1, scenario.months ?? 36));
    const priceTrend = sometimes(0.4, () => share(-50, 10));
    return {
      args: [
        scenario,
        {
          month,
          share: sometimes(0.6, () => share(0, 100)),
          priceTrend,
          priceRise: sometimes(0.3, () => share(0, 60)),
        },
      ],
    };
  },
  analyzeMix(random) {
    const scenario = variedScenario(random, {
      kind: random.pick(["steady", "trace", "trace"]),
      leastOptions: 0,
      mix: {},
    });
    const option = random.sometimes(0.4, () => scenario.options.findLast(({ parts }) => parts).name);
    return { args: [scenario, { option }] };
  },
  route(random) {
    const { list, int, sometimes, chance, minutes } = random;
    const mix = { committedParts: int(1, 2), isRoutable: true };
    const scenario = variedScenario(random, { kind: "trace", leastOptions: 0, mix });
    const { name, parts } = scenario.options.findLast((option) => option.parts);
    const hasSpot = parts.some(({ share }) => share !== undefined);
    const job = () => ({
      submit: int(0, 200) / 2,
      hours: int(1, 160) / 4,
      gpus: int(1, 32),
      priority: sometimes(0.3, () => int(0, 3)),
    });
    const request = {
      jobs: list(1, 10, job),
      option: sometimes(0.7, () => name),
      spotUnder: sometimes(hasSpot ? 0.9 : 0.03, () => minutes(400)),
      urgentUnder: sometimes(0.5, () => int(1, 12)),
      urgentPriority: sometimes(0.3, () => int(1, 3)),
    };
    const workload = chance(0.08) ? undefined : { ...scenario.workload, hourlyGpus: undefined };
    return { args: [{ ...scenario, workload }, request] };
  },
  advise: (random) =>
    afterCompare(random, (result) => {
      const { sometimes, money, int, wait, pick, share } = random;
      const hasMix = result.options.some(({ parts }) => parts?.length);
      return {
        sovereignty: yesOrNo(random),
        operationsTeam: yesOrNo(random),
        managedColocation: yesOrNo(random),
        capital: sometimes(0.15, () => money(3_000_000)),
        ...sometimes(0.15, () => ({ latencyLimit: int(1, 50), cloudLatency: int(1, 50) })),
        neededWithin: sometimes(0.15, wait),
        predictableDemand: yesOrNo(random),
        newestHardware: yesOrNo(random),
        dataLocation: sometimes(0.3, () => pick(["cloud", "own", "hybrid"])),
        // A mix would be searched again in each of a thousand draws.
        ranges: sometimes(hasMix ? 0 : 0.15, () => anyRanges(random, result)),
        closeWithin: sometimes(0.3, () => share(0, 90)),
      };
    }),
};
