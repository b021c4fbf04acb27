import type { Comparison, PriceToBeat } from "./types.js";

/** The prices to beat that can be shown. A winner that is billed for no hours has no such price, and does not lose at any. */
export const tellingPrices = ({ priceToBeat, cheapest }: Pick<Comparison, "priceToBeat" | "cheapest">): PriceToBeat[] =>
  priceToBeat.filter(({ name, perGpuHour }) => perGpuHour !== null || name !== cheapest);
