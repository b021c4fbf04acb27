import type { Comparison } from "../../types.js";
import type { Calculator } from "./calculator.js";

/** What the last step did beyond the field or the button that made it. */
export class Notice {
  #notes: string[] = [];
  #effects: string[] = [];
  /** The costs before a step on one option, of every other option, by name. */
  #others = new Map<string, string>();

  constructor(private readonly calculator: Calculator) {}

  get sentences(): string[] {
    return [...this.#notes, ...this.#effects];
  }

  /** `option` is the position of the option that the step is made to, if it is made to one. */
  show(notes: string[], option?: number): void {
    const { result, isCurrent } = this.calculator.host;
    const others =
      option === undefined || !isCurrent ? [] : (result?.options.filter(({ index }) => index !== option) ?? []);
    [this.#notes, this.#effects] = [notes, []];
    this.#others = new Map(others.map(({ name, presentValue }) => [name, presentValue]));
  }

  /** Names each other option whose cost the step has changed. */
  compareWith({ options }: Comparison): void {
    const { host } = this.calculator;
    this.#effects = options.flatMap(({ name, presentValue }) => {
      const [from, to] = [this.#others.get(name) ?? presentValue, presentValue].map((amount) =>
        host.format.money(Number(amount)),
      );
      return from === to ? [] : host.say("alsoChanged", { name, from: from ?? "", to: to ?? "" });
    });
  }
}
