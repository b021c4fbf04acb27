import { html, nothing, type PropertyDeclarations } from "lit";
import { orderChoices, quote, toCsv } from "../../api.js";
import type { QuoteProps, QuoteSetup } from "../../element-types.js";
import { CostError, refuse } from "../../error.js";
import type { AddOn, Issue, Order, OrderChoices, Quote, RateCard, Server } from "../../types.js";
import { warningList, warningsInWords } from "../charts/figure.js";
import { type Choice, check, chosen, select } from "../form/fields.js";
import { type Figure, figureField } from "../form/figure-field.js";
import { readEntry } from "../form/typed.js";
import { jsonAttribute, needed } from "../page/settings.js";
import { button, download, print } from "../page/take-away.js";
import type { Grounds } from "../verdict/grounds.js";
import { type View, Widget } from "../widget.js";
import { COMMON_WORDS } from "../words/common.js";
import { QUOTE_WORDS } from "../words/quote.js";
import type { Word } from "../words.js";
import { everyFunction, hasEveryFunction } from "../work/module.js";
import type { Work } from "../work/work.js";
import { besideCloud, type Cloud, cloudOffer, cloudView } from "./cloud.js";
import { FormControl } from "./control.js";
import { orderForm } from "./order-form.js";
import { quoteStyles } from "./styles.js";

const USUAL_SERVERS: Record<string, string> = {
  "hgx-h100": "8 × H100 (HGX)",
  "hgx-h200": "8 × H200 (HGX)",
  "hgx-b200": "8 × B200 (HGX)",
};

/** A server on offer. Its key is what a link holds. */
interface Offered {
  key: string;
  label: string;
  stated: string | Server;
  choice: OrderChoices["servers"][number];
}

const selectionKey = (name: string): string => `/selections/${name}`;
const isBesideVerdict = ({ code }: Issue): boolean => code === "not-stated";

export class QuoteElement extends FormControl<Quote> {
  static override styles = [...Widget.styles, quoteStyles];
  static override properties: PropertyDeclarations = { setup: jsonAttribute("setup") };

  declare setup: QuoteProps["setup"];

  protected readonly words = { ...COMMON_WORDS, ...QUOTE_WORDS };
  #page?: { setup: QuoteSetup; choices: OrderChoices; servers: Offered[] };
  #quotedServerLabel = "";
  #cloud?: Cloud;

  protected async load(): Promise<void> {
    this.#page = undefined;
    const stated =
      needed(this.setup) ??
      this.embedded<QuoteSetup | RateCard>() ??
      refuse("", "missing", "put a rate card inside the element, as JSON");
    const setup = typeof stated === "object" && "rateCard" in stated ? stated : { rateCard: stated };
    const { rateCard, servers, terms, order, exchangeRates } = setup;
    const choices = orderChoices({ rateCard, servers, terms, order, exchangeRates }, this.scheduler);
    // The server that verifies a quote goes by UTC too.
    const [today, { validFrom = "", validUntil }] = [new Date().toISOString().slice(0, 10), choices.card];
    if (validUntil && validUntil < today)
      refuse("/rateCard/validUntil", "expired", this.say("expired", { date: this.format.date(validUntil) }));
    if (validFrom > today)
      refuse("/rateCard/validFrom", "not-yet-valid", this.say("notYetValid", { date: this.format.date(validFrom) }));
    this.#page = { setup, choices, servers: this.#offered(setup, choices) };
  }

  #offered({ servers }: QuoteSetup, choices: OrderChoices): Offered[] {
    const stated = choices.servers.map(({ server }, index) => servers?.[index] ?? server.id ?? "");
    const ids = stated.map((server, index) =>
      typeof server === "string" ? server : (server.id ?? server.use ?? `server ${index + 1}`),
    );
    return choices.servers.map((choice, index) => {
      const id = ids[index] ?? "";
      const key = ids.indexOf(id) === index ? id : `${id} ${index + 1}`;
      const name = Object.hasOwn(USUAL_SERVERS, id) ? USUAL_SERVERS[id] : id;
      const isTwin = ids.indexOf(id) !== ids.lastIndexOf(id);
      const label = isTwin ? `${name}, ${choice.server.peakPower ?? "?"} kW (${index + 1})` : name;
      return { key, label: this.label(`server.${key}`, label ?? id), stated: stated[index] ?? "", choice };
    });
  }

  get #server(): Offered | undefined {
    const servers = this.#page?.servers ?? [];
    return servers.find(({ key }) => key === this.edits["/server"]) ?? servers[0];
  }

  get #term(): string {
    const { terms = [], months } = this.#page?.choices ?? {};
    return chosen(this.edits["/months"], [String(months), ...terms.map(String)]);
  }

  protected async compute(work: Work): Promise<Quote> {
    const [page, server, { edits }] = [this.#page, this.#server, this];
    if (!page || !server) return refuse("/servers", "missing", "give at least one server");
    const { setup, choices } = page;
    const metered = (key: string): string | undefined =>
      (choices.metered.includes(key) && edits[`/${key}`]) || undefined;
    const selections = choices.addOns.map(({ name, selected }) => [
      name,
      (edits[selectionKey(name)] ?? selected) || "0",
    ]);
    const order: Order = {
      rateCard: setup.rateCard,
      server: server.stated,
      nodes: edits["/nodes"] ?? server.choice.nodes,
      months: this.#term,
      utilization: edits["/utilization"] ?? choices.utilization,
      selections: Object.fromEntries(selections),
      egress: metered("egress"),
      storage: metered("storage"),
      bandwidth: choices.metered.includes("bandwidth") ? [edits["/bandwidth/0"] ?? "0"] : undefined,
      exchangeRates: setup.exchangeRates,
    };
    const result = this.#quote(order);
    const offer = !this.headless && hasEveryFunction() && cloudOffer(setup, result);
    this.#cloud = offer ? await besideCloud(this, work, offer, order, result) : undefined;
    this.#quotedServerLabel = server.label;
    return result;
  }

  /** A field's key has an add-on's name as it is, and the core's path has it escaped. */
  #quote(order: Order): Quote {
    try {
      return quote(order, this.scheduler);
    } catch (error) {
      if (!(error instanceof CostError)) throw error;
      const unescaped = (path: string): string => path.replaceAll("~1", "/").replaceAll("~0", "~");
      throw new CostError(error.issues.map((issue) => ({ ...issue, path: unescaped(issue.path) })));
    }
  }

  override explain({ path, code, message }: Issue): string {
    const most = this.#server?.choice.most;
    if (code === "contact-sales" && most)
      return this.label(`issue.${code}`, this.say("tooManyServers", { most: this.format.number(most) }));
    if (code === "missing" && !path && !this.#page) return this.say("waitingForCard");
    return ["expired", "not-yet-valid"].includes(code) ? this.label(`issue.${code}`, message) : "";
  }

  verdict({ form, monthly, firstFullMonth, oneTime }: Quote): string {
    const startsLater = form?.items.some(
      (item) => item.billed === "in-other-months" && item.fromMonth > firstFullMonth,
    );
    const rises = startsLater && Number(form?.highestMonthly) > Number(form?.monthly.subtotal);
    return this.say(rises ? "quoteVerdictRising" : "quoteVerdict", {
      highest: this.format.money(form?.highestMonthly ?? 0),
      month: form?.highestMonth ?? "",
      monthly: this.format.money(form?.monthly.subtotal ?? monthly[firstFullMonth - 1] ?? 0),
      once: this.format.money(form?.atStart.subtotal ?? oneTime),
    });
  }

  subtitle({ firstFullMonth: month, racks, power, form, monthly, taxes }: Quote): string {
    const { format } = this;
    const isDearerLater = form && Number(form.highestMonthly) > Number(monthly[month - 1]);
    return [
      this.say("quoteNote", { month, racks, power: power ? format.number(power, 4) : "—" }),
      form &&
        taxes.length &&
        this.say("withTax", { monthly: format.money(form.monthly.total), once: format.money(form.atStart.total) }),
      isDearerLater && this.say("risesTo", { amount: format.money(form.highestMonthly), month: form.highestMonth }),
    ]
      .filter(Boolean)
      .join(" ");
  }

  grounds({ warnings }: Quote): Grounds {
    return { doubts: warningsInWords(this, warnings.filter(isBesideVerdict)) };
  }

  /** A link can be older than the card. */
  override notices(): string[] {
    const { edits } = this;
    if (!this.#page) return super.notices();
    const isGone =
      (edits["/server"] ?? this.#server?.key) !== this.#server?.key || (edits["/months"] ?? this.#term) !== this.#term;
    return [
      ...super.notices(),
      ...(isGone ? [this.say("entriesDropped")] : this.unused([...this.inputs.fields.keys()])),
    ];
  }

  controls(): View {
    if (!this.#page) return nothing;
    const { choices, servers } = this.#page;
    const field = (key: string, word: Word, figure: Omit<Figure, "key" | "label">): View =>
      figureField(this, { key, label: this.say(word), ...figure });
    const data = (key: "egress" | "storage", note: Word): View =>
      choices.metered.includes(key)
        ? field(`/${key}`, key, {
            unit: "gb",
            value: this.result?.order[key] as number,
            note: this.say(note),
            whenEmpty: "",
          })
        : nothing;
    const terms = choices.terms.map((count): Choice => [String(count), this.say("months", { count })]);
    return html`
      ${select(
        this,
        { key: "/server", label: this.say("server") },
        this.#server?.key ?? "",
        servers.map(({ key, label }) => [key, label]),
      )}
      ${field("/nodes", "servers", { unit: "number", value: this.#server?.choice.nodes })}
      ${select(this, { key: "/months", label: this.say("term") }, this.#term, terms)}
      ${field("/utilization", "load", { unit: "share", value: choices.utilization, slider: { min: 0, max: 1, step: 0.05 } })}
      ${data("egress", "unit.gbMonth")}${data("storage", "unit.gb")}
      ${choices.metered.includes("bandwidth") ? field("/bandwidth/0", "bandwidth", { unit: "number", value: 0 }) : nothing}
      ${choices.addOns.map((addOn) => this.#addOn(addOn))}`;
  }

  /** An add-on that is counted per server, rack or the like is a checkbox, unless more than one of it has been chosen. */
  #addOn({ name, counts, most, selected }: AddOn): View {
    const key = selectionKey(name);
    const word = `applies.${counts}`;
    const note = !counts ? "" : this.say(this.hasWord(word) ? word : "appliesToAll");
    const count = Number(this.edits[key] === "" ? 0 : (readEntry(this.edits[key])?.value ?? selected));
    const isSwitch =
      (counts || most === "1") && Number(most ?? 1) === 1 && [0, 1].includes(count) && !this.drafts.has(key);
    return isSwitch
      ? check(this, { key, label: name, note }, count === 1)
      : figureField(this, {
          key,
          label: name,
          note: note && this.say("timesEach", { each: note }),
          unit: "number",
          value: selected,
          whenEmpty: "0",
        });
  }

  figures(result: Quote): View {
    const canCompare = this.#page && !hasEveryFunction() && cloudOffer(this.#page.setup, result);
    const compareNow = (): Promise<void> => everyFunction().then(() => this.refresh(), console.error);
    const cloud = this.#cloud
      ? cloudView(this, this.#cloud)
      : canCompare
        ? button(this.say("showCloud"), compareNow)
        : undefined;
    return html`${orderForm(this, result, this.#quotedServerLabel)}${cloud ? html`<div class="beside">${cloud}</div>` : nothing}
      ${warningList(
        this,
        result.warnings.filter((warning) => !isBesideVerdict(warning)),
      )}`;
  }

  override actions(): View {
    const { result } = this;
    if (!result) return nothing;
    return html`${download(this, "CSV", "quote.csv", () => toCsv(result, { table: "order" }))}
      ${download(this, "JSON", "quote.json", () => JSON.stringify(result, null, 2))}${print(this)}`;
  }
}
