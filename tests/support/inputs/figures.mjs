// Names and figures as people type them, now and then zero or huge.
import { createHash } from "node:crypto";
import { seeded } from "../random.mjs";

const ODD_TEXT = [
  "tab\there",
  "two\nlines\r",
  "\u0000\u0001\b\f\u001b[31m\u001f\u007f",
  "\u0085\u2028\u00a0",
  'say "hi" \\ it\'s',
  "Zürich 東京 ₹ 🙂",
  "a/b~c",
  "a|b *c* <i> `d` [e]",
  "one, two; three",
];
const FORMULA_STARTS = ["=", "+", "-", "@", "\t", "＝"];
const HUGE = ["999999999999999", 1e15, 123456789012.345, "0.000000000000000001"];

export const CURRENCIES = ["USD", "EUR", "INR", "JPY", "KWD", "CAD"];

/** The choices for one call. Labels that differ in one digit still give unrelated choices. */
export function choicesFor(label) {
  const random = seeded((createHash("sha256").update(label).digest().readUInt32BE() % 2147483646) + 1);
  const { int, pick, cents, percent } = random;
  const chance = (share) => int(1, 10_000) <= share * 10_000;
  const sometimes = (share, make) => (chance(share) ? make() : undefined);
  const extreme = () => sometimes(0.015, () => 0) ?? sometimes(0.004, () => pick(HUGE));
  const inUnits = (most, units) => extreme() ?? pick([int(1, most), `${int(1, most)} ${pick(units)}`]);
  const name = (plain) =>
    sometimes(0.08, () => `${plain} ${pick(ODD_TEXT)}`) ?? sometimes(0.02, () => pick(FORMULA_STARTS) + plain) ?? plain;
  const provenance = () => ({
    source: name("A quote"),
    asOf: sometimes(0.7, () => pick(["2026", "2026-11", "2026-11-05"])),
    grade: sometimes(0.7, () => pick(["feed", "vendor", "secondary", "weak", "assumption"])),
    note: sometimes(0.5, () => name("By phone")),
  });

  function money(most) {
    const amount = cents(most);
    const typed = () =>
      pick([`$${Number(amount).toLocaleString("en-US")}`, `USD ${amount}`, `${amount} usd`, `${amount}${int(1, 99)}`]);
    const scaled = () => pick([`${int(1, 9)}k`, `${int(1, 9)}.5 lakh`, `$0.${int(1, 9)}M`, "0.02 Cr"]);
    const usual = () => sometimes(most >= 100_000 ? 0.1 : 0, scaled) ?? sometimes(0.2, typed);
    return extreme() ?? usual() ?? pick([amount, Number(amount)]);
  }

  return {
    ...random,
    chance,
    sometimes,
    name,
    money,
    provenance,
    sourced: () => sometimes(0.04, provenance),
    currency: () => sometimes(0.2, () => pick(CURRENCIES)),
    /** Calls one of several makers. */
    either: (...makers) => pick(makers)(),
    share: (least, most) =>
      sometimes(0.06, () => `${pick([least, most])}%`) ?? pick([percent(least, most), int(least, most) / 100]),
    count: (most) => extreme() ?? int(1, most),
    months: (most) => sometimes(0.1, () => `${int(1, Math.ceil(most / 12))} years`) ?? int(1, most),
    size: () => inUnits(400, ["TB", "TB", "GB", "GiB", "MB"]),
    minutes: (most) => pick([`${int(1, most)} min`, `${int(1, most * 60)} s`]),
    wait: () => extreme() ?? pick([`${int(1, 20)} weeks`, `${int(1, 4)} months`, `${int(1, 6)}.5 mo`, int(1, 2000)]),
  };
}
