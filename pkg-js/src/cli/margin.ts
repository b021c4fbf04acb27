// A provider's margin, as text and as tables.
import type { Margin } from "gpucost";
import type { Format } from "../format.js";
import { type Rows, rowsOf } from "./csv.js";
import { bold, formatFor, page, table, warnings, wrap } from "./text.js";
import { type Detail, showVerdict } from "./verdict.js";

/** To three digits, as a seller's decision can turn on less than a point. */
const percent = (share: `${number}` | number, format: Format): string => `${format.number(Number(share) * 100)}%`;

/** The headline follows the present value, as a profit can still be too small for the money that it ties up. */
function headline(result: Margin, format: Format): string {
  const { option, perGpuHour, occupancy, priceTrend, presentValue, profit } = result;
  const [worth, trend] = [Number(presentValue), Number(priceTrend)];
  const outcome = worth ? `${worth > 0 ? "gains" : "loses"} ${format.money(Math.abs(worth))}` : "breaks even";
  const isAssumed = result.assumptions.some(({ path }) => path === "/workload/utilization");
  const sold = `${isAssumed ? "an assumed " : ""}${percent(occupancy, format)} of its hours sold`;
  const change = trend ? `${trend > 0 ? "rises" : "falls"} ${percent(Math.abs(trend), format)} a year` : "stays flat";
  const price = `The price starts at ${format.rate(perGpuHour)} a GPU-hour, and ${change}.`;
  const caution = worth < 0 && Number(profit) > 0 ? " The profit is too small to earn the discount rate." : "";
  const unpriced = result.warnings.filter(({ code }) => code === "no-power" || code === "no-staff");
  const missing = unpriced.map(({ code }) => (code === "no-power" ? "power or colocation" : "staff")).join(", or of ");
  const before = missing && `, before any cost of ${missing}`;
  const resale =
    worth > 0 && result.paybackMonths === null
      ? " The gain comes from what the fleet is worth at the end, or from its financing."
      : "";
  return [
    bold(wrap(`${option} ${outcome} in present value over ${result.cash.length - 1} months, with ${sold}${before}`)),
    wrap(price + caution + resale),
  ].join("\n");
}

function figures(result: Margin, format: Format): string {
  const { breakEvenOccupancy, paybackMonths, irr, projectIrr } = result;
  const wasSkipped = result.warnings.some(({ code }) => code === "break-even-skipped");
  const noBreakEven = wasSkipped ? "not found" : "loses even when full";
  const noRate = result.irrCount === "several" ? "several rates" : "none";
  return table([
    ["Before tax", "Whole horizon"],
    ["Revenue", format.money(result.revenue)],
    ["Cost", format.money(result.cost)],
    ["Profit", format.money(result.profit)],
    ["Margin", percent(result.margin, format)],
    ["Floor price of a GPU-hour", format.rate(result.floorPerGpuHour)],
    ["Break-even occupancy", breakEvenOccupancy === null ? noBreakEven : percent(breakEvenOccupancy, format)],
    ["Payback", paybackMonths === null ? "not within the horizon" : `${format.number(paybackMonths)} months`],
    [
      result.irrBasis === "equity" ? "IRR on equity" : "IRR on the project",
      irr === null ? noRate : percent(irr, format),
    ],
    ...(projectIrr === undefined ? [] : [["IRR on the project", percent(projectIrr, format)]]),
  ]);
}

const CONVENTIONS =
  "The floor price is the first year's. It and the break-even occupancy each make the present value zero. " +
  "Payback leaves out any loan and the final resale. " +
  "An IRR takes cash at the start and at each month's end, and is compounded to a year.";

function byYear({ years }: Margin, format: Format): string[] {
  const hasDebt = years.some(({ debtCover }) => debtCover !== null);
  const rows = years.map(({ revenue, operatingCost, debtService, debtCover }, year) => [
    year + 1,
    format.money(revenue),
    format.money(operatingCost),
    ...(hasDebt ? [format.money(debtService), debtCover === null ? "" : `${format.number(debtCover)}×`] : []),
  ]);
  const short = years.flatMap(({ debtCover }, year) => (debtCover !== null && Number(debtCover) < 1 ? year + 1 : []));
  return [
    table([["Year", "Revenue", "Operating cost", ...(hasDebt ? ["Debt service", "Debt cover"] : [])], ...rows]),
    short.length
      ? wrap(
          `The debt is not covered in year${short[1] ? "s" : ""} ${short.join(", ")} by the monthly receipts less operating cost. A prepayment counts in no year.`,
        )
      : "",
  ];
}

/** The headline, `body`, the assumptions and the date of the prices. */
export function marginVerdict(result: Margin, detail: Detail, body: string[] = []): string {
  return showVerdict({ ...result, lead: null, doubts: [], leftOut: [] }, detail, {
    headline: headline(result, formatFor(result.currency)),
    body,
  });
}

export function showMargin(result: Margin, detail: Detail): string {
  const format = formatFor(result.currency);
  const noIrr = result.irrCount === "none" ? ' An IRR is "none" where no rate makes that cash worth zero.' : "";
  const body = [figures(result, format), wrap(CONVENTIONS + noIrr), ...byYear(result, format)];
  return page(marginVerdict(result, detail, body), warnings(result.warnings));
}

export function marginTables(result: Margin): Rows[] {
  const years = result.years.map((year, index) => ({ ...year, year: index + 1 }));
  return [
    rowsOf(
      [result],
      ...(["option", "currency", "perGpuHour", "priceTrend", "occupancy", "revenue", "cost", "profit"] as const),
      ...(["margin", "floorPerGpuHour", "breakEvenOccupancy", "presentValue", "paybackMonths"] as const),
      ...(["irr", "irrBasis", "irrTiming", "projectIrr"] as const),
    ),
    rowsOf(years, "year", "revenue", "operatingCost", "debtService", "debtCover"),
  ];
}
