// npm run fuzz -- [COUNT] [SEED] [TARGET…]
import { seeded } from "../support/random.mjs";
import { fuzz, targets } from "./targets.mjs";

const [count = 1_000_000, seed = 1, ...names] = process.argv.slice(2);
for (const name of names.length ? names : Object.keys(targets)) {
  const { accepted, slowest } = fuzz(targets[name], seeded(Number(seed)), Number(count));
  console.log(
    `${name}: ${count} inputs, ${accepted} accepted. The slowest took ${Math.round(slowest.milliseconds)} ms: ${JSON.stringify(slowest.input).slice(0, 700)}`,
  );
}
