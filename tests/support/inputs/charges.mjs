// Charges and rate cards.

const FIXED_DRIVERS = ["once", "month", "year", "hour", "gb", "gb-month", "tb", "tb-month", "mbps-month"];
const NODE_DRIVERS = ["node", "node-month", "node-hour", "gpu", "gpu-hour"];
const SERVER_DRIVERS = ["rack", "rack-month", "kw", "kw-month", "kwh"];
const CIRCUIT_DRIVERS = ["circuit", "circuit-month"];
export const DRIVERS = [...FIXED_DRIVERS, ...NODE_DRIVERS, ...SERVER_DRIVERS, ...CIRCUIT_DRIVERS];
export const TARIFFS = ["aws/internet-egress", "aws/s3-standard", "aws/eks-control-plane", "aws/support-enterprise"];
export const FACILITIES = ["us-colo", "us-colo", "us-own-site"];

/** Categories and warnings are told from these words. */
const NAMES = ["Fee", "Fee", "Staff", "Power", "Rack space", "Support", "Licences", "Fabric", "Storage", "Maintenance"];
const isPlentiful = (per) => /hour|kwh|[gt]b|mbps/.test(per);

function tiers({ int, list, chance }, step, price) {
  let upTo = 0;
  const bands = list(1, 3, () => {
    upTo += int(1, step);
    return { upTo, ...price() };
  });
  return chance(0.97) ? [...bands, price()] : bands;
}

function priced(random, step, price) {
  if (random.chance(0.8)) return price();
  return { tiers: tiers(random, step, price), tierMode: random.maybe(random.pick(["graduated", "volume", "volume"])) };
}

export function unitCharge(random, per) {
  const { int, sometimes, money, size } = random;
  const step = isPlentiful(per) ? 9000 : 12;
  const isSize = /^[gt]b/.test(per);
  const measure = () => sometimes(isSize ? 0.5 : 0, size) ?? int(0, step);
  return {
    per,
    ...priced(random, step, () => ({ amount: money(isPlentiful(per) ? 2 : 3000) })),
    included: sometimes(0.12, measure),
    quantity: sometimes(0.08, measure),
    decimal: sometimes(isSize ? 0.15 : 0, () => true),
  };
}

function shareCharge(random, isOwned) {
  const { pick, share } = random;
  const of = pick(["compute", "bill", ...(isOwned ? ["hardware", "hardware"] : [])]);
  const per = of === "hardware" ? pick(["once", "year"]) : undefined;
  return { of, per, ...priced(random, 90_000, () => ({ share: share(0, 15) })) };
}

function trainingCharge({ pick, cents, sometimes, int }, workload, hasZones) {
  const checkpoints = {
    every: pick(["1 h", "1 day"]),
    keepFor: `${int(1, 90)} days`,
    compression: sometimes(0.4, () => 1.5),
    bytesPerParameter: sometimes(0.4, () => pick([2, 16])),
    takes: sometimes(0.3, () => `${int(1, 300)} s`),
  };
  const kinds = [
    workload.dataset !== undefined && { per: "gb", traffic: "dataset" },
    workload.job && hasZones && { per: "gb", traffic: "gradients" },
    workload.job && { per: "gb-month", checkpoints },
  ].filter(Boolean);
  return kinds.length ? { ...pick(kinds), amount: cents(1) } : undefined;
}

/** The setting says what there is to count: `isOwned`, `hasCircuit`, `isMix`, `hasZones` and the `workload`. */
export function anyCharge(random, setting, index) {
  const { pick, int, sometimes, money, share, name, sourced } = random;
  const { isOwned, hasCircuit, isMix, hasZones, workload } = setting;
  const drivers = [
    ...FIXED_DRIVERS,
    ...(isMix ? [] : NODE_DRIVERS),
    ...(isOwned ? [...SERVER_DRIVERS, ...SERVER_DRIVERS] : []),
    ...(hasCircuit ? [...CIRCUIT_DRIVERS, ...CIRCUIT_DRIVERS] : []),
  ];
  const fromMonth = sometimes(0.1, () => int(1, 20));
  const conditions = ["multi-node", ...(isOwned ? ["air-cooled", "liquid-cooled"] : [])];
  return {
    name: name(pick(NAMES) + (index ? ` ${index}` : "")),
    category: sometimes(0.06, () => pick(["power", "staff", "network", name("other")])),
    ...(sometimes(workload && !isMix ? 0.3 : 0, () => trainingCharge(random, workload, hasZones)) ??
      sometimes(isMix ? 0 : 0.2, () => shareCharge(random, isOwned)) ??
      unitCharge(random, pick(drivers))),
    minimum: sometimes(0.08, () => money(5000)),
    times: sometimes(0.1, () => pick([0, 2, 1.5, isMix ? 3 : "nodes"])),
    escalator: sometimes(0.15, () => share(-5, 9)),
    fromMonth,
    toMonth: sometimes(0.1, () => (fromMonth ?? 1) + int(0, 20)),
    ...sometimes(0.06, () => ({
      optional: pick([true, true, false]),
      wholeUnits: sometimes(0.2, () => true),
      maxUnits: sometimes(0.2, () => int(2, 8)),
    })),
    discountable: sometimes(0.08, () => pick([true, false, false])),
    when: sometimes(isMix ? 0 : 0.06, () => pick(conditions)),
    ...sourced(),
  };
}

export function chargesFor(random, setting, most = 3) {
  const { list, sometimes, pick, size } = random;
  const fromCatalog = () => pick([pick(TARIFFS), { use: "aws/s3-standard", quantity: size(), times: "nodes" }]);
  return list(
    1,
    most,
    (index) => sometimes(setting.isMix ? 0 : 0.08, fromCatalog) ?? anyCharge(random, setting, index),
  );
}

/** Chooses some of the optional charges of those holders. */
export function selectionsFor({ chance, int }, ...holders) {
  const chosen = holders.flatMap((holder) => holder?.charges ?? []).filter(({ optional }) => optional && chance(0.8));
  return chosen.length ? Object.fromEntries(chosen.map(({ name }) => [name, int(0, 4)])) : undefined;
}

export function anyCircuit({ pick, sometimes, share }) {
  const phases = sometimes(0.7, () => pick([1, 3, 3]));
  return {
    volts: pick([208, 230, 415]),
    amps: pick([30, 32, 60, 63]),
    phases,
    lineToNeutral: sometimes(phases === 3 ? 0.4 : 0, () => pick([true, false])),
    usableShare: sometimes(0.3, () => share(60, 100)),
    redundant: sometimes(0.4, () => pick([true, false])),
  };
}

export function statedCard(random) {
  const { pick, int, list, sometimes, money, share, name, sourced } = random;
  const circuit = sometimes(0.25, () => anyCircuit(random));
  return {
    $schema: sometimes(0.02, () => "schema.json"),
    name: sometimes(0.5, () => name("Colo")),
    version: sometimes(0.1, () => name("2027-1")),
    validFrom: sometimes(0.1, () => pick(["2026-01-01", "2027-02-01"])),
    validUntil: sometimes(0.1, () => pick(["2027-02-28", "2035-12-31"])),
    charges: chargesFor(random, { isOwned: true, hasCircuit: Boolean(circuit) }, 4),
    pue: sometimes(0.6, () => int(100, 180) / 100),
    rackPower: sometimes(0.6, () => pick([int(12, 130), "32 kW"])),
    airCooledRackPower: sometimes(0.15, () => int(12, 40)),
    rackUnits: sometimes(0.3, () => pick([42, 48])),
    cooling: sometimes(0.15, () => pick(["air", "liquid"])),
    circuit,
    termDiscounts: sometimes(0.15, () => list(1, 3, (index) => ({ months: 12 * index + 12, discount: share(0, 15) }))),
    freeMonths: sometimes(0.12, () => int(0, 4)),
    ramp: sometimes(0.15, () => list(1, 3, (index) => ({ toMonth: 3 * index + int(1, 3), share: share(0, 100) }))),
    minimum: sometimes(0.12, () => money(30_000)),
    minMonths: sometimes(0.06, () => int(1, 12)),
    maxNodes: sometimes(0.06, () => int(8, 200)),
    maxPower: sometimes(0.06, () => pick([100, "2 MW"])),
    taxes: sometimes(0.25, () => list(1, 2, (index) => ({ name: name(`Tax ${index}`), rate: share(0, 20) }))),
    ...sourced(),
  };
}

export function anyFacility(random) {
  const { pick, chance, int } = random;
  if (chance(0.6)) return statedCard(random);
  const use = pick(FACILITIES);
  const override = pick([{ pue: 1.2 }, { freeMonths: int(1, 3) }, { charges: chargesFor(random, { isOwned: true }) }]);
  return pick([use, use, { use, ...override }]);
}
