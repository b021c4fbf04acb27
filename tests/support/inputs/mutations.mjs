// Faults that people make, put into a call that was probably valid.
import { placesIn } from "./pointers.mjs";

const WRONG_TYPES = [null, true, [], {}, [[1]], "", "words", 7];
const OUT_OF_RANGE = [-1, 0, 0.5, 60, "-5%", "150%", 601, 1e7, 1e16, 1e30, 1e-30, "999999999999999"];
const MISTYPED = ["€280.000", "1,23", "5m", "10 Gb", "3 kW", "EUR 5", "¥500", "1.2.3", "NaN", "2027-02-30", "8 TB/s"];
const MISPLACED = {
  gpus: 8,
  machines: 2,
  hourly: 3,
  perGpuHour: 2,
  pricePerGpu: 9000,
  amount: 1,
  share: "10%",
  months: 36,
  speed: 1,
  mfu: "40%",
  offer: "aws/p5.48xlarge",
  server: "hgx-h100",
  residualValue: 1,
  duration: 5,
  bridge: "A",
  name: "A",
  use: "no-such-entry",
  version: 99,
};

function mutateFile({ pick, int }, file) {
  const text = typeof file === "string" ? file : "";
  const at = int(0, text.length);
  const inserted = pick(['"', ",", "-", "\n", "x", "999999999999"]);
  const faulty = [text.slice(0, at), text.slice(at), text.slice(0, at) + inserted + text.slice(at), "PK\u0003\u0004"];
  // A cut may split a surrogate pair.
  return pick(faulty).toWellFormed();
}

function mutatePlace({ pick, either }, { parent, key, value }) {
  const put = (next) => () => {
    parent[key] = structuredClone(next);
  };
  const remove = () => (Array.isArray(parent) ? parent.splice(key, 1) : delete parent[key]);
  const add = (name, next) => () => {
    if (Array.isArray(parent)) parent.push(structuredClone(value));
    else parent[name] = next;
  };
  either(
    put(pick(WRONG_TYPES)),
    put(pick(OUT_OF_RANGE)),
    put(pick(OUT_OF_RANGE)),
    put(typeof value === "string" && Number.isNaN(Number.parseFloat(value)) ? `${value}q` : pick(MISTYPED)),
    remove,
    add(pick([`${key}q`, "no/such~key\n"]), 1),
    add(...pick(Object.entries(MISPLACED))),
  );
}

/** A copy of the call with one fault or a few. Some turn out to be valid. */
export function mutated(random, original) {
  const { pick, chance } = random;
  const call = JSON.parse(JSON.stringify(original));
  if (call.file !== undefined && (call.call === "readPrices" || chance(0.7)))
    return { ...call, file: mutateFile(random, call.file) };
  if (chance(0.04)) return { ...call, args: call.args.with(0, {}) };
  for (let left = pick([1, 1, 1, 2, 4]); left > 0; left--) {
    const roots = call.catalog && chance(0.4) ? [call.catalog] : call.args;
    const places = roots.flatMap((root) => placesIn(root));
    if (places.length) mutatePlace(random, pick(places));
  }
  return call;
}
