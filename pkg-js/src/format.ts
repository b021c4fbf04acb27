import type { Dec } from "./types.js";

/** Writes the core's figures for a reader. It rounds for display only, and does no arithmetic on money. */
export class Format {
  readonly currency: string;
  readonly #locale: string | undefined;

  constructor(currency: string, locale?: string) {
    this.currency = currency;
    // A tag that is not well formed, such as en_US, would make every format throw.
    this.#locale = /^[a-z]{2,3}(-[a-z\d]{2,8})*$/i.test(locale ?? "") ? locale : undefined;
  }

  /** The language and region in which figures are written, such as "en-US". */
  get locale(): string {
    const { language, region } = new Intl.Locale(new Intl.NumberFormat(this.#locale).resolvedOptions().locale);
    return region ? `${language}-${region}` : language;
  }

  /** To the minor unit that the core rounded it to. */
  exact(amount: Dec): string {
    const places = amount.split(".")[1]?.length ?? 0;
    return this.#money(amount, { minimumFractionDigits: places, maximumFractionDigits: places });
  }

  /** Without cents, once they no longer matter. */
  money(amount: Dec | number): string {
    return this.#money(
      amount,
      Math.abs(Number(amount)) >= 1000 || Number(amount) === 0 ? { maximumFractionDigits: 0 } : {},
    );
  }

  /** $1.2M, or ₹1.2Cr. */
  compact(amount: Dec | number): string {
    return this.#money(amount, { notation: "compact", maximumSignificantDigits: 3 });
  }

  /** A price of one unit, however small. */
  rate(amount: Dec | number): string {
    const size = Math.abs(Number(amount));
    return size > 0 && size < 1
      ? this.#money(amount, { minimumSignificantDigits: 2, maximumSignificantDigits: 4 })
      : this.money(amount);
  }

  percent(share: Dec | number): string {
    const size = Math.abs(Number(share));
    return this.#write(share, {
      style: "percent",
      maximumFractionDigits: size < 0.1 || (size > 0.99 && size < 1) ? 1 : 0,
    });
  }

  number(value: Dec | number, digits = 3): string {
    return this.#write(
      value,
      Math.abs(Number(value)) >= 10 ** digits ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits },
    );
  }

  /** 70B */
  large(value: Dec | number): string {
    return this.#write(value, { notation: "compact", maximumSignificantDigits: 3 });
  }

  /** In the unit that suits `longest`, so that times which stand side by side share one. */
  duration(hours: Dec | number, longest: Dec | number = hours): string {
    const [value, most] = [Number(hours), Number(longest)];
    const [unit, count] = most >= 72 ? ["day", value / 24] : most >= 1 ? ["hour", value] : ["minute", value * 60];
    const digits =
      count < 1 && value < most ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: count < 100 ? 1 : 0 };
    return this.#write(count, { style: "unit", unit, unitDisplay: "long", ...digits });
  }

  /** A range of hours, in the unit of its end: 22–42 days. */
  durations(from: Dec, to: Dec): string {
    const [unit, size] = Number(to) >= 72 ? ["day", 24] : Number(to) >= 1 ? ["hour", 1] : ["minute", 1 / 60];
    const options = {
      style: "unit",
      unit,
      unitDisplay: "long",
      maximumSignificantDigits: Number(to) < 2400 ? 2 : 3,
    } as const;
    return this.#formatter(options).formatRange(Number(from) / size, Number(to) / size);
  }

  /** A short time: 19.3 ms, or 2.5 sec. */
  seconds(seconds: Dec | number): string {
    const value = Number(seconds);
    const [unit, count] = value < 1 ? ["millisecond", value * 1000] : ["second", value];
    return this.#write(count, { style: "unit", unit, maximumSignificantDigits: 3 });
  }

  /** With all the digits that a reader would type: a price of $55.04, a share of 12.5%. An "amount" is a price with no sign. */
  entry(value: Dec | number, unit: string): string {
    const size = Math.abs(Number(value));
    if (unit === "large") return this.#write(value, { notation: "compact", maximumSignificantDigits: 4 });
    if (unit === "share") return this.#write(value, { style: "percent", maximumFractionDigits: 3 });
    const maximumFractionDigits = size >= 1000 ? 2 : size >= 1 ? 4 : 8;
    const digits = { minimumFractionDigits: Number.isInteger(size) ? 0 : 2, maximumFractionDigits };
    if (unit === "money") return this.#money(value, digits);
    return this.#write(value, unit === "amount" ? digits : { maximumFractionDigits });
  }

  /** A unit price on a bill: to the minor unit, or as far as its digits go. */
  price(amount: Dec): string {
    return this.#money(amount, { maximumFractionDigits: 6 });
  }

  /** Of 2026-01-31, and with the clock of 2026-01-31T08:00:00, which is taken as it stands. */
  date(iso: string): string {
    const [day, clock = "00:00"] = iso.split("T");
    const time = new Date(`${day}T${clock.slice(0, 5)}Z`);
    const timeStyle = clock.startsWith("00:00") ? undefined : "short";
    return Number.isNaN(time.getTime())
      ? iso
      : time.toLocaleString(this.#locale, { dateStyle: "medium", timeStyle, timeZone: "UTC" });
  }

  get language(): string {
    return this.#formatter({}).resolvedOptions().locale.split("-")[0] ?? "";
  }

  parts(value: number, options: Intl.NumberFormatOptions): Intl.NumberFormatPart[] {
    return this.#formatter(options).formatToParts(value);
  }

  #money(amount: Dec | number, options: Intl.NumberFormatOptions): string {
    return this.#write(amount, { style: "currency", currency: this.currency, ...options });
  }

  #write(value: Dec | number, options: Intl.NumberFormatOptions): string {
    return this.#formatter(options).format(value);
  }

  #formatter(options: Intl.NumberFormatOptions): Intl.NumberFormat {
    const key = `${this.#locale} ${Object.entries(options)}`;
    const format = formats.get(key) ?? new Intl.NumberFormat(this.#locale, { signDisplay: "negative", ...options });
    formats.set(key, format);
    return format;
  }
}

/** Making one takes a hundred times as long as using it. */
const formats = new Map<string, Intl.NumberFormat>();
