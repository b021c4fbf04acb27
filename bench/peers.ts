// The same ledger, rounded and added cell by cell. Each peer works out its discount factors once a run, and each
// line's amount once a year, as a careful author would.
import Decimal from "decimal.js";
import { HyperFormula } from "hyperformula";
import { DISCOUNT_RATE, type PeerLine } from "./scenario.js";

/** The total and present value of each option. */
export type Sums = [total: string, presentValue: string][];

export function withDecimalJs(options: PeerLine[][], months: number): Sums {
  const step = new Decimal(DISCOUNT_RATE).plus(1).pow(new Decimal(-1).div(12));
  const factors = [step];
  while (factors.length < months) factors.push(step.times(factors.at(-1) ?? 1));
  return options.map((lines) => {
    const monthly = factors.map(() => new Decimal(0));
    for (const { quantity, rate, escalator } of lines) {
      let amount = new Decimal(quantity).times(rate);
      const rise = new Decimal(escalator).plus(1);
      monthly.forEach((sum, month) => {
        if (month > 0 && month % 12 === 0) amount = amount.times(rise);
        monthly[month] = sum.plus(amount.toDecimalPlaces(2, Decimal.ROUND_HALF_UP));
      });
    }
    const presentValue = Decimal.sum(...monthly.map((amount, month) => amount.times(factors[month] ?? 0)));
    return [Decimal.sum(...monthly).toFixed(2), presentValue.toFixed(2)];
  });
}

export function withNumbers(options: PeerLine[][], months: number): Sums {
  const step = (1 + Number(DISCOUNT_RATE)) ** (-1 / 12);
  return options.map((lines) => {
    const monthly = new Float64Array(months);
    for (const { quantity, rate, escalator } of lines) {
      let cents = Number(quantity) * Number(rate) * 100;
      const rise = 1 + Number(escalator);
      for (let month = 0; month < months; month++) {
        if (month > 0 && month % 12 === 0) cents *= rise;
        monthly[month] = (monthly[month] ?? 0) + Math.round(cents);
      }
    }
    let [total, presentValue, factor] = [0, 0, 1];
    for (const cents of monthly) {
      factor *= step;
      total += cents;
      presentValue += cents * factor;
    }
    return [(total / 100).toFixed(2), (presentValue / 100).toFixed(2)];
  });
}

/** Builds the sheet once. The function that it returns enters every rate again and reads the sums. */
export function spreadsheet(options: PeerLine[][], months: number): () => Sums {
  const sheet = HyperFormula.buildEmpty({ licenseKey: "gpl-v3", smartRounding: false });
  const column = (month: number): string =>
    sheet.simpleCellAddressToString({ sheet: 0, col: month + 3, row: 0 }, 0)?.slice(0, -1) ?? "";
  sheet.addSheet();
  const eachMonth = (cell: (month: number) => string): string[] =>
    Array.from({ length: months }, (_, month) => cell(month));
  const rows: (string | number | null)[][] = [
    [null, null, null, ...eachMonth((month) => `=(1+${DISCOUNT_RATE})^(-${month + 1}/12)`)],
  ];
  const rates: [row: number, rate: number][] = [];
  const sumRows = options.map((lines) => {
    const first = rows.length + 1;
    for (const { quantity, rate, escalator } of lines) {
      const row = rows.length + 1;
      rates.push([row - 1, Number(rate)]);
      rows.push([
        Number(quantity),
        0,
        Number(escalator),
        ...eachMonth((month) => `=ROUND(A${row}*B${row}*(1+C${row})^${Math.floor(month / 12)},2)`),
      ]);
    }
    const across = (row: number): string => `D${row}:${column(months - 1)}${row}`;
    const row = rows.length + 1;
    const sums = eachMonth((month) => `=SUM(${column(month)}${first}:${column(month)}${row - 1})`);
    return rows.push([`=SUM(${across(row)})`, `=SUMPRODUCT(${across(row)},${across(1)})`, null, ...sums]) - 1;
  });
  sheet.setSheetContent(0, rows);
  return () => {
    sheet.batch(() => {
      for (const [row, rate] of rates) sheet.setCellContents({ sheet: 0, col: 1, row }, rate);
    });
    const read = (row: number, col: number): string => Number(sheet.getCellValue({ sheet: 0, col, row })).toFixed(2);
    return sumRows.map((row) => [read(row, 0), read(row, 1)]);
  };
}
