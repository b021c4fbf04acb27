/** A seeded source of choices (the Park–Miller generator). */
export function seeded(seed) {
  let state = seed;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const int = (least, most) => least + Math.floor(next() * (most - least + 1));
  return {
    int,
    pick: (items) => items[int(0, items.length - 1)],
    maybe: (value, chance = 0.5) => (next() < chance ? value : undefined),
    cents: (most) => (int(1, most * 100) / 100).toFixed(2),
    percent: (least, most) => `${int(least * 10, most * 10) / 10}%`,
    list: (least, most, make) => Array.from({ length: int(least, most) }, (_, index) => make(index)),
  };
}

/** A scenario of any kind of workload and option. Nearly all are valid. */
export function anyScenario({ int, pick, maybe, cents, percent, list }) {
  const kind = pick(["steady", "steady", "trace", "training", "inference"]);
  const job = { parameters: `${int(1, 90)}B`, strategy: maybe(pick(["ddp", "fsdp", "3d"])), precision: maybe("fp8") };
  const charge = (index) => ({
    name: `charge ${index}`,
    escalator: maybe(percent(0, 9)),
    minimum: maybe(cents(500), 0.2),
    ...pick([
      { per: pick(["once", "month", "year", "hour", "node", "node-month", "gpu-hour", "gb"]), amount: cents(20) },
      {
        per: "node-hour",
        included: int(0, 900),
        tiers: [{ upTo: int(1, 5000), amount: cents(2) }, { amount: cents(1) }],
      },
      { of: pick(["compute", "bill"]), share: percent(1, 15) },
    ]),
  });
  const shared = () => ({
    charges: list(0, 3, charge),
    priceTrend: maybe(percent(-30, 5)),
    failures: maybe({ perGpuWeek: "0.004", restart: `${int(5, 60)} min`, checkpointTime: `${int(5, 200)} s` }, 0.3),
    ...(kind === "inference" ? { tokensPerSecondPerNode: int(5000, 50000) } : { speed: maybe(percent(60, 220), 0.3) }),
  });
  const owned = () => ({
    server: pick(["hgx-h100", "hgx-b200", "mi300x-8"]),
    facility: "us-colo",
    lifeMonths: maybe(int(12, 72)),
    residualShare: maybe(percent(0, 40)),
    financing: maybe({ rate: percent(0, 15), months: int(6, 60), downPayment: percent(0, 30) }, 0.3),
    ...shared(),
  });
  const plans = [
    "on-demand",
    "spot",
    "reserved-3y",
    { kind: "savings-plan", months: 12, commitment: cents(300), scope: "compute" },
  ];
  const rented = (plan = pick(plans)) => ({
    offer: "aws/p5.48xlarge",
    plan,
    discount: maybe(percent(0, 25)),
    ...shared(),
  });
  const mix = () => ({ parts: [owned(), rented("reserved-1y"), rented("on-demand")] });
  const workload = {
    steady: { gpus: int(1, 300), utilization: percent(0, 100), growth: maybe(percent(-20, 40)), job: maybe(job, 0.3) },
    trace: { hourlyGpus: list(1, 40, () => cents(90)), growth: maybe(percent(0, 30)) },
    training: {
      gpus: int(64, 512),
      runs: maybe(int(1, 3)),
      ...pick([{ duration: `${int(1, 30)} days` }, { job, tokens: `${int(1, 60)}B` }]),
    },
    inference: {
      requestsPerSecond: int(1, 200),
      peakRequestsPerSecond: int(200, 500),
      tokensPerRequest: int(100, 2000),
    },
  }[kind];
  return {
    ...maybe({ currency: pick(["INR", "JPY", "KWD"]), exchangeRates: { USD: cents(150) } }, 0.3),
    months: int(6, 60),
    discountRate: maybe(percent(0, 20)),
    workload: { ...workload, accelerator: "h100-sxm", egress: maybe(`${int(0, 200)} TB`) },
    options: [owned(), rented(), ...(kind === "trace" ? [mix()] : [])],
  };
}
