import { html, nothing, type PropertyDeclarations } from "lit";
import { quote, toCsv } from "../api.js";
import type { QuoteProps, QuoteSetup } from "../element-types.js";
import { refuse } from "../error.js";
import type { Charge, Order, Quote, RateCard, Server } from "../types.js";
import { chosen, count, range, select } from "./fields.js";
import { warningList } from "./figure.js";
import { besideCloud, bill, type Cloud, cloudView } from "./quote-views.js";
import { type View, Widget } from "./widget.js";

const USUAL_SERVERS: Record<string, string> = {
  "hgx-h100": "8 × H100 (HGX)",
  "hgx-h200": "8 × H200 (HGX)",
  "hgx-b200": "8 × B200 (HGX)",
};

const idOf = (server: string | Server, index: number): string =>
  typeof server === "string" ? server : (server.id ?? server.use ?? `server ${index + 1}`);

export class QuoteElement extends Widget<Quote> {
  static formAssociated = true;
  static override properties: PropertyDeclarations = { setup: { type: Object } };

  declare setup: QuoteProps["setup"];

  readonly #internals = this.attachInternals();
  #setup?: QuoteSetup;
  #cloud?: Cloud;

  protected load(): void {
    const stated =
      this.setup ??
      this.embedded<QuoteSetup | RateCard>() ??
      refuse("", "missing", "put a rate card inside the element, as JSON");
    this.#setup = "rateCard" in stated ? stated : { rateCard: stated };
  }

  get #servers(): (string | Server)[] {
    return this.#setup?.servers ?? Object.keys(USUAL_SERVERS);
  }

  get #terms(): string[] {
    const { terms, rateCard, order } = this.#setup ?? {};
    const usual = [
      rateCard?.minMonths ?? 12,
      ...(rateCard?.termDiscounts?.map(({ months }) => months) ?? [24, 36]),
      order?.months ?? [],
    ].flat();
    return [...new Set((terms ?? usual).map(Number))].sort((a, b) => a - b).map(String);
  }

  get #charges(): Charge[] {
    return this.#setup?.rateCard.charges?.filter((charge) => typeof charge !== "string") ?? [];
  }

  #entry(key: string, atFirst: unknown): string {
    return Object.hasOwn(this.edits, key) ? String(this.edits[key]) : String(atFirst);
  }

  get #order(): Order & { selections: Record<string, string> } {
    const { rateCard, order: start = {} } = this.#setup ?? {};
    const ids = this.#servers.map(idOf);
    const addOns = this.#charges
      .filter(({ optional }) => optional)
      .map(({ name = "" }) => [name, this.#entry(`/selections/${name}`, start.selections?.[name] ?? 0)]);
    return {
      rateCard,
      server: this.#servers[ids.indexOf(chosen(this.edits["/server"], ids))] ?? "",
      nodes: this.#entry("/nodes", start.nodes ?? 8),
      months: chosen(this.#entry("/months", start.months ?? 36), this.#terms),
      utilization: this.#entry("/utilization", start.utilization ?? 0.8),
      selections: Object.fromEntries(addOns),
      bandwidth: this.#charges.some(({ per }) => per === "mbps-month") ? [this.#entry("/bandwidth/0", 0)] : undefined,
    };
  }

  protected compute(): Quote {
    const order = this.#order;
    const result = quote(order);
    this.#cloud = this.#setup && !this.headless ? besideCloud(this, this.#setup, order, result) : undefined;
    return result;
  }

  /** A form gets the quote as JSON, and cannot be sent while an entry is wrong. */
  override refresh(): void {
    super.refresh();
    const [issue] = this.issues;
    this.#internals.setFormValue(issue ? null : JSON.stringify(this.result));
    this.#internals.setValidity(
      { customError: Boolean(issue) },
      issue?.message,
      this.renderRoot?.querySelector("input") ?? undefined,
    );
  }

  formResetCallback(): void {
    this.edits = {};
    this.refresh();
  }

  protected verdict({ monthly, firstFullMonth, oneTime }: Quote): string {
    return this.say("quoteVerdict", {
      monthly: this.format.money(monthly[firstFullMonth - 1] ?? 0),
      once: this.format.money(oneTime),
    });
  }

  protected subtitle({ firstFullMonth: month, racks, power }: Quote): string {
    return this.say("quoteNote", { month, racks, power: power ? this.format.number(power, 4) : "—" });
  }

  protected controls(): View {
    if (!this.#setup) return nothing;
    const { server, nodes, months, selections, bandwidth } = this.#order;
    const ids = this.#servers.map(idOf);
    const load = Number(this.result?.order.utilization ?? 0.8);
    return html`
      ${select(
        this,
        { key: "/server", label: this.say("server") },
        ids[this.#servers.indexOf(server)] ?? "",
        ids.map((id) => [id, this.label(`server.${id}`, USUAL_SERVERS[id] ?? id)]),
      )}
      ${select(
        this,
        { key: "/months", label: this.say("term") },
        String(months),
        this.#terms.map((term) => [term, this.say("months", { count: term })]),
      )}
      ${count(this, { key: "/nodes", label: this.say("servers") }, String(nodes), 1)}
      ${range(this, { key: "/utilization", label: this.say("load"), value: load, min: 0, max: 1, step: 0.05, text: this.format.percent(load) })}
      ${bandwidth ? count(this, { key: "/bandwidth/0", label: this.say("bandwidth") }, String(bandwidth[0])) : nothing}
      ${Object.entries(selections).map(([name, entry]) => count(this, { key: `/selections/${name}`, label: name }, entry))}`;
  }

  protected figures(result: Quote): View {
    const { card, order } = result;
    const server = order.server as Server;
    const edition = [
      `${order.nodes} × ${server.id ?? this.say("server")}`,
      card.version && this.say("edition", { version: card.version }),
      card.validUntil && this.say("validUntil", { date: card.validUntil }),
    ];
    return html`
      <div>
        <p class="heading" part="title">${card.name}</p>
        ${bill(this, result)}
        <p class="note">${edition.filter(Boolean).join(" · ")} · ${result.fingerprint.slice(0, 12)}</p>
      </div>
      ${this.#cloud ? cloudView(this, this.#cloud) : nothing}${warningList(this, result.warnings)}`;
  }

  protected override actions(): View {
    const { result } = this;
    if (!result || this.issues.length) return nothing;
    // Without the byte order mark, Excel reads the file in the wrong encoding.
    return html`
      <button type="button" @click=${() => save("quote.csv", "text/csv", `\ufeff${toCsv(result)}`)}>${this.say("download", { kind: "CSV" })}</button>
      <button type="button" @click=${() => save("quote.json", "application/json", JSON.stringify(result, null, 2))}>${this.say("download", { kind: "JSON" })}</button>
      <button type="button" @click=${() => window.print()}>${this.say("print")}</button>`;
  }
}

function save(download: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
