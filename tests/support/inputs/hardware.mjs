// Servers, offers, accelerators and jobs. They name few catalog entries, so that a small catalog can stand in.
import { chargesFor } from "./charges.mjs";

export const ACCELERATORS = ["h100-sxm", "h100-sxm", "b200", "a100-40gb", "mi300x"];
export const SERVERS = ["hgx-h100", "hgx-h100", "hgx-b200", "mi300x-8"];
export const MODELS = ["llama-3.1-8b", "llama-3.1-70b", "mixtral-8x7b"];
/** It has a price for every plan. */
export const FULL_OFFER = "aws/p5.48xlarge";
export const OFFERS = [FULL_OFFER, "gcp/a3-highgpu-8g", "azure/standard_nd96isr_h100_v5/eastus"];

const FAMILIES = ["ampere", "hopper", "blackwell", "instinct", "trainium1", "trainium2", "tpu-v5", "tpu-v6"];

export function anyFabric({ pick, int, sometimes }) {
  const kind = pick(["infiniband", "efa", "roce", "tcpx", "ethernet", "ici"]);
  return pick([kind, { kind, gbpsPerNode: sometimes(0.8, () => pick([int(25, 3200), "3.2 Tbps", "50 GB/s"])) }]);
}

export function anyAccelerator(random, id) {
  const { pick, int, sometimes, sourced } = random;
  return {
    id,
    family: sometimes(0.8, () => pick(FAMILIES)),
    tflops: int(200, 2500),
    fp8Tflops: sometimes(0.5, () => int(2500, 5000)),
    memory: pick([80, "141 GB", 288]),
    fp4Tflops: sometimes(0.2, () => int(5000, 12_000)),
    memoryGbPerSecond: sometimes(0.8, () => int(800, 8000)),
    linkGbps: int(1000, 14_400),
    power: sometimes(0.5, () => `${int(300, 1200)} W`),
    platform: sometimes(0.3, () => pick(["cuda", "rocm"])),
    ...sourced(),
  };
}

export function jobSettings({ pick, sometimes, share }) {
  const strategy = sometimes(0.4, () => pick(["ddp", "fsdp", "3d"]));
  const splits = strategy === "3d" ? 0.7 : 0;
  return {
    sequenceLength: sometimes(0.2, () => pick([2048, 8192, "32k"])),
    attentionShare: sometimes(0.1, () => share(10, 100)),
    batchTokens: sometimes(0.2, () => pick(["1M", "4.2M", 16e6])),
    precision: sometimes(0.3, () => pick(["bf16", "fp16", "fp8"])),
    strategy,
    tensorParallel: sometimes(splits, () => pick([1, 2, 4, 8])),
    pipelineParallel: sometimes(splits, () => pick([1, 2, 4])),
    recompute: sometimes(0.15, () => pick([true, false])),
  };
}

export function statedJob(random) {
  const { int, pick, sometimes, sourced } = random;
  const billions = sometimes(0.1, () => int(100, 700)) ?? int(2, 40);
  return {
    parameters: `${billions}B`,
    activeParameters: sometimes(0.2, () => `${int(1, billions)}B`),
    layers: sometimes(0.2, () => int(16, 96)),
    hiddenSize: sometimes(0.2, () => pick([2048, 4096, 8192])),
    ...jobSettings(random),
    ...sourced(),
  };
}

export function anyJob(random) {
  const model = random.pick(MODELS);
  return random.pick([model, { use: model, ...jobSettings(random) }, statedJob(random)]);
}

export function anyMeasurement(random) {
  const { pick, int, sometimes, share } = random;
  return {
    accelerator: sometimes(0.4, () => pick(ACCELERATORS)),
    gpus: pick([8, 16, 64, 256]),
    gpusPerNode: sometimes(0.3, () => pick([4, 8])),
    fabric: sometimes(0.3, () => anyFabric(random)),
    ...pick([{ tokensPerSecond: int(5000, 60_000) }, { mfu: share(15, 55) }]),
  };
}

export function statedServer(random, { accelerator = "h100-sxm" } = {}) {
  const { pick, int, sometimes, money, sourced } = random;
  return {
    ...(sometimes(0.2, () => ({ pricePerGpu: money(40_000) })) ?? { price: money(400_000) }),
    gpus: pick([8, 8, 8, 4, 1]),
    accelerator,
    fabric: sometimes(0.2, () => anyFabric(random)),
    peakPower: pick([int(3, 14), "10.2 kW", `${int(3000, 9000)} W`]),
    idlePower: sometimes(0.6, () => pick([0, 1.8, "900 W"])),
    rackUnits: sometimes(0.4, () => int(1, 10)),
    cooling: sometimes(0.15, () => pick(["air", "liquid"])),
    charges: sometimes(0.2, () => chargesFor(random, { isOwned: true })),
    ...sourced(),
  };
}

export function anyServer(random, setting) {
  const { pick, chance, money, int } = random;
  if (setting?.accelerator === "chip" || chance(0.6)) return statedServer(random, setting);
  const use = pick(SERVERS);
  const override = pick([{ price: money(400_000) }, { pricePerGpu: money(40_000) }, { peakPower: int(6, 15) }]);
  return pick([use, use, { use, ...override }]);
}

function commitments({ money, sometimes, name, sourced }) {
  return [undefined, "compute", "instance"].flatMap((scope) =>
    [12, 36].map((months) => ({
      name: sometimes(0.1, () => name("Term")),
      months,
      scope,
      hourly: money(20),
      upfront: sometimes(0.04, () => money(90_000)),
      ...sourced(),
    })),
  );
}

/** `needs` names the keys that a plan takes its price from. */
export function statedOffer(random, { accelerator = "h100-sxm", needs = [] } = {}) {
  const { pick, int, sometimes, money, sourced, provenance, cents } = random;
  const priced = (key, make) => sometimes(needs.includes(key) ? 1 : 0.02, make);
  const [spot, capacityBlock] = [priced("spot", () => money(25)), priced("capacityBlock", () => money(50))];
  const gpus = pick([8, 8, 8, 4, 1]);
  const hourly = { hourly: sometimes(0.3, () => money(90)) ?? `${int(20, 90)}.${int(0, 99)}` };
  return {
    ...sometimes(0.15, () => ({ provider: pick(["acme", "aws"]), instance: "big", region: "us-east-1" })),
    ...pick([hourly, hourly, { perGpuHour: cents(9) }, { monthly: money(40_000) }]),
    gpus,
    gpusPerHost: sometimes(gpus === 1 ? 0.5 : 0, () => 8),
    accelerator,
    fabric: sometimes(0.2, () => anyFabric(random)),
    spot,
    spotSource: spot && sometimes(0.2, provenance),
    capacityBlock,
    capacityBlockSource: capacityBlock && sometimes(0.2, provenance),
    commitments: priced("commitments", () => commitments(random)),
    ...sourced(),
  };
}

export function anyOffer(random, setting) {
  const { pick, chance, money } = random;
  if (setting.accelerator === "chip" || chance(0.55)) return statedOffer(random, setting);
  const use = setting.needs?.length ? FULL_OFFER : pick([...OFFERS, "AWS/P4d.24xlarge", "nebius/h100-sxm"]);
  return pick([
    use,
    use,
    use,
    { use, ...pick([{ hourly: money(90) }, { fabric: anyFabric(random) }, { minGpus: 16, maxGpus: 64 }]) },
  ]);
}

export function anyInterruptions({ pick, int, sometimes, minutes }) {
  return {
    ...pick([{ perWeek: int(0, 60) / 4 }, { perGpuWeek: int(1, 90) / 10_000 }]),
    restart: minutes(60),
    checkpointTime: sometimes(0.7, () => minutes(4)),
    checkpointEvery: sometimes(0.2, () => minutes(240)),
    notice: sometimes(0.2, () => minutes(3)),
    repairTime: sometimes(0.2, () => `${int(1, 24)} h`),
  };
}
