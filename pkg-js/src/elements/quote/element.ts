import { html, nothing, type PropertyDeclarations } from "lit";
import { orderChoices, quote } from "../../api.js";
import type { QuoteProps, QuoteSetup } from "../../element-types.js";
import { CostError, refuse } from "../../error.js";
import { de } from "../../messages/de.js";
import { en } from "../../messages/en.js";
import type { AddOn, Comparison, Issue, Order, OrderChoices, Quote, RateCard } from "../../types.js";
import { type Choice, check, chosen, date, select, text } from "../form/fields.js";
import { type Figure, figureField } from "../form/figure-field.js";
import { formStyles } from "../form/styles.js";
import { readEntry } from "../form/typed.js";
import { UNSEEN } from "../page/link.js";
import { jsonAttribute, needed } from "../page/settings.js";
import { button, download, print } from "../page/take-away.js";
import type { Grounds } from "../verdict/grounds.js";
import { today } from "../verdict/sources.js";
import { type View, Widget } from "../widget.js";
import { fill, type Word, type Words } from "../words.js";
import { everyFunction, hasEveryFunction } from "../work/module.js";
import type { Work } from "../work/work.js";
import { besideCloud, cloudOffer, cloudView } from "./cloud.js";
import { FormControl } from "./control.js";
import { explainEntry } from "./explain.js";
import { orderCsv } from "./order-csv.js";
import { orderForm } from "./order-form.js";
import { type Product, productsOf } from "./products.js";
import { chargeName, highestInvoice, numberOf, type Particulars, sheetOf } from "./sheet.js";
import { quoteStyles } from "./styles.js";

const SETUP_KEYS = Object.keys({
  rateCard: true,
  servers: true,
  terms: true,
  order: true,
  cloud: true,
  exchangeRates: true,
  seller: true,
} satisfies Record<keyof QuoteSetup, true>);

/** The keys of the customer's name and address, which stay out of links. */
const [CUSTOMER, BILLING_ADDRESS] = [`${UNSEEN}customer`, `${UNSEEN}billingAddress`];

const selectionKey = (name: string): string => `/selections/${name}`;
/** A page may set the card after the element has started. */
const isWaiting = ({ path, code }: Issue): boolean => code === "missing" && !path;

export class QuoteElement extends FormControl<Quote> {
  static override styles = [...Widget.styles, formStyles, quoteStyles];
  static override properties: PropertyDeclarations = { setup: jsonAttribute("setup") };

  declare setup: QuoteProps["setup"];

  #setup?: QuoteSetup;
  #page?: { choices: OrderChoices; products: Product[] };
  /** The name of the product that the result is for. */
  #quotedProduct = "";
  #cloud?: Comparison | "cloudLoading" | "cloudFailed" | "noCloud";

  protected get words(): Words {
    return this.language === "de" ? de : en;
  }

  /** On a page in another language than the browser's, numbers and dates follow the page's words. */
  protected override get readersLocale(): string | undefined {
    const { language = "en", locale } = this;
    return locale ?? (language === "en" || navigator.language.startsWith(language) ? undefined : language);
  }

  protected async load(): Promise<void> {
    [this.#setup, this.#page] = [undefined, undefined];
    const stated = needed(this.setup) ?? this.embedded<QuoteSetup | RateCard>();
    if (!stated) return refuse("", "missing", "put a rate card inside the element, as JSON");
    const setup = typeof stated === "object" && "rateCard" in stated ? stated : { rateCard: stated };
    this.#setup = setup;
    const unknown = Object.keys(setup).find((key) => !SETUP_KEYS.includes(key));
    if (unknown)
      refuse(`/${unknown}`, "unknown-key", `"${unknown}" is no key of a setup, which has ${SETUP_KEYS.join(", ")}`);
    const { rateCard, servers, terms, order, exchangeRates } = setup;
    const choices = orderChoices({ rateCard, servers, terms, order, exchangeRates }, this.scheduler);
    // The server that verifies a quote goes by UTC too.
    const [todayInUtc, { validFrom = "", validUntil }] = [new Date().toISOString().slice(0, 10), choices.card];
    if (validUntil && validUntil < todayInUtc)
      refuse("/rateCard/validUntil", "expired", this.say("expired", { date: this.format.date(validUntil) }));
    if (validFrom > todayInUtc)
      refuse("/rateCard/validFrom", "not-yet-valid", this.say("notYetValid", { date: this.format.date(validFrom) }));
    this.#page = { choices, products: productsOf(this, setup, choices) };
  }

  get #product(): Product | undefined {
    const products = this.#page?.products ?? [];
    return products.find(({ key }) => key === this.edits["/server"]) ?? products[0];
  }

  get #term(): string {
    const { terms = [], months } = this.#page?.choices ?? {};
    return chosen(this.edits["/months"], [String(months), ...terms.map(String)]);
  }

  get #addOns(): AddOn[] {
    return this.#page?.choices.addOns.filter(({ needsAServer }) => !needsAServer || this.#product?.hosted) ?? [];
  }

  protected get submitted(): Record<string, string> {
    const { customer, billingAddress, startDate } = this.#particulars;
    return { customer, billingAddress, startDate, number: this.result ? numberOf(this.result, this.#particulars) : "" };
  }

  protected async compute(work: Work): Promise<Quote> {
    const [setup, choices, product, { edits }] = [this.#setup, this.#page?.choices, this.#product, this];
    if (!setup || !choices || !product) return refuse("/servers", "missing", "give at least one server");
    const { startDate, issued } = this.#particulars;
    if (startDate && startDate < issued) refuse("startDate", "out-of-range", this.say("pastStart"));
    const metered = (key: string): string | undefined =>
      (choices.metered.includes(key) && edits[`/${key}`]) || undefined;
    const selections = this.#addOns.map(({ name, selected }) => [name, (edits[selectionKey(name)] ?? selected) || "0"]);
    const { hosted, rented } = product;
    const order: Order = {
      rateCard: setup.rateCard,
      ...(hosted
        ? {
            server: product.stated,
            nodes: edits["/nodes"] ?? hosted.nodes,
            utilization: edits["/utilization"] ?? choices.utilization,
          }
        : {
            offer: rented.offer.id,
            gpus: edits["/gpus"] ?? rented.gpus,
            prepay: (edits["/prepay"] ?? choices.prepay) || "0",
          }),
      months: this.#term,
      selections: Object.fromEntries(selections),
      egress: metered("egress"),
      storage: metered("storage"),
      bandwidth: choices.metered.includes("bandwidth") ? [edits["/bandwidth/0"] ?? "0"] : undefined,
      exchangeRates: setup.exchangeRates,
    };
    const result = this.#quote(order);
    const offer = !this.headless && hasEveryFunction() && cloudOffer(setup, result);
    if (offer) this.#cloud = (await besideCloud(this, work, offer, order, result)) ?? "noCloud";
    else if (hasEveryFunction()) this.#cloud = undefined;
    this.#quotedProduct = product.name;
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

  override explain(issue: Issue): string {
    const { code, message, values = {} } = issue;
    const product = this.#product;
    const ofSetup =
      code === "expired" || code === "not-yet-valid"
        ? message
        : this.say(isWaiting(issue) ? "waitingForCard" : "unavailable");
    const authors = this.label(`issue.${code}`, "");
    return authors ? fill(authors, values) : product ? explainEntry(this, issue, product) : ofSetup;
  }

  protected override updated(): void {
    super.updated();
    const isUnavailable = !this.#page && !this.issues.every(isWaiting);
    // A fault in the setup is the developer's to read, and not the customer's.
    if (isUnavailable && !this.hasAttribute("unavailable")) console.error(new CostError(this.issues).message);
    this.toggleAttribute("unavailable", isUnavailable);
  }

  verdict({ form, firstFullMonth }: Quote): string {
    const startsLater = form?.items.some(
      (item) => item.billed === "in-other-months" && item.fromMonth > firstFullMonth,
    );
    const highest = form && highestInvoice(form);
    const rises = startsLater && Number(highest?.subtotal) > Number(form?.monthly.subtotal);
    return this.say(rises ? "quoteVerdictRising" : "quoteVerdict", {
      highest: this.format.money(highest?.subtotal ?? 0),
      month: highest?.fromMonth ?? "",
      monthly: this.format.money(form?.monthly.subtotal ?? 0),
      once: this.format.money(form?.atStart.subtotal ?? 0),
    });
  }

  subtitle({ firstFullMonth: month, form, taxes }: Quote): string {
    const { format } = this;
    if (!form) return "";
    const highest = highestInvoice(form);
    const rises = Math.round(Number(highest.subtotal)) > Math.round(Number(form.monthly.subtotal));
    return [
      this.say("quoteNote", { month }),
      rises && this.say("risesTo", { amount: format.money(highest.subtotal), month: highest.fromMonth }),
      taxes.length &&
        this.say("withTax", {
          month,
          monthly: format.money(form.monthly.total),
          once: format.money(form.atStart.total),
        }),
    ]
      .filter(Boolean)
      .join(" ");
  }

  /** A quote warns only of usage that the card charges for and the order does not state. */
  grounds({ warnings }: Quote): Grounds {
    const text = ({ path, code }: Issue): string =>
      this.label(`warning.${code}`, this.say(`notStated.${path.slice(1)}` as Word));
    return { doubts: warnings.map(text) };
  }

  /** A link can be older than the card. */
  override notices(): string[] {
    const { edits } = this;
    if (!this.#page) return [];
    const key = this.#product?.key;
    const isGone = (edits["/server"] ?? key) !== key || (edits["/months"] ?? this.#term) !== this.#term;
    const ofOtherProducts = [
      "/nodes",
      "/utilization",
      "/gpus",
      "/prepay",
      ...this.#page.choices.addOns.map(({ name }) => selectionKey(name)),
    ];
    return isGone ? [this.say("entriesDropped")] : this.unused([...this.inputs.fields.keys(), ...ofOtherProducts]);
  }

  controls(): View {
    const product = this.#product;
    if (!this.#page || !product) return nothing;
    const { choices, products } = this.#page;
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
    const isMixed = choices.servers.length > 0 && choices.offers.length > 0;
    const named = products.map(
      ({ key, name, hosted }): Choice => [key, isMixed ? this.say(hosted ? "toHost" : "toRent", { name }) : name],
    );
    const terms = choices.terms.map((count): Choice => [String(count), this.say("months", { count })]);
    const { hosted, rented } = product;
    const each = Number(rented?.offer.gpus);
    const [size, share] = hosted
      ? [
          () => field("/nodes", "servers", { unit: "number", value: hosted.nodes }),
          () =>
            field("/utilization", "load", {
              unit: "share",
              value: choices.utilization,
              slider: { min: 0, max: 1, step: 0.05 },
            }),
        ]
      : [
          () =>
            field("/gpus", "gpus", {
              unit: "number",
              value: rented.gpus,
              usual: { step: each },
              note: this.say("gpusNote", { each }),
            }),
          () =>
            field("/prepay", "prepay", {
              unit: "share",
              value: choices.prepay,
              whenEmpty: "",
              note: this.say("prepayNote"),
            }),
        ];
    const { customer, billingAddress, startDate } = this.#particulars;
    return html`
      ${select(this, { key: "/server", label: this.say(isMixed ? "product" : hosted ? "server" : "rentedGpu") }, product.key, named)}
      ${size()}${select(this, { key: "/months", label: this.say("term") }, this.#term, terms)}${share()}
      ${data("egress", "unit.gbMonth")}${data("storage", "unit.gb")}
      ${choices.metered.includes("bandwidth") ? field("/bandwidth/0", "bandwidth", { unit: "number", value: 0 }) : nothing}
      ${this.#addOns.map((addOn) => this.#addOn(addOn))}
      <p class="whole particulars">${this.say("forTheForm")}</p>
      ${text(this, { key: CUSTOMER, label: this.say("customer") }, customer)}
      ${text(this, { key: BILLING_ADDRESS, label: this.say("billingAddress") }, billingAddress)}
      ${date(this, { key: "startDate", label: this.say("startDate") }, startDate)}`;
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
      ? check(this, { key, label: chargeName(this, name), note }, count === 1)
      : figureField(this, {
          key,
          label: chargeName(this, name),
          note: note && this.say("timesEach", { each: note }),
          unit: "number",
          value: selected,
          whenEmpty: "0",
        });
  }

  get #particulars(): Particulars {
    const { [CUSTOMER]: customer = "", [BILLING_ADDRESS]: billingAddress = "", startDate = "" } = this.edits;
    return {
      customer,
      billingAddress,
      startDate: /^\d{4}-\d\d-\d\d$/.test(startDate) ? startDate : "",
      issued: today(),
      product: this.#quotedProduct,
      seller: this.#setup?.seller ?? {},
    };
  }

  #cloudView(result: Quote): View {
    const cloud = this.#cloud;
    if (typeof cloud === "object") return cloudView(this, result, cloud);
    if (!this.#setup || !cloudOffer(this.#setup, result)) return nothing;
    const compareNow = async (): Promise<void> => {
      this.#cloud = "cloudLoading";
      this.requestUpdate();
      await everyFunction().catch((error: unknown) => {
        console.error(error);
        this.#cloud = "cloudFailed";
      });
      this.refresh();
    };
    return html`${hasEveryFunction() ? nothing : button(this.say("showCloud"), compareNow, cloud === "cloudLoading")}
      <p class="note" role="status">${cloud ? this.say(cloud) : ""}</p>`;
  }

  figures(result: Quote): View {
    const particulars = this.#particulars;
    return html`${orderForm(this, result, sheetOf(this, result, particulars), particulars)}<div class="beside">${this.#cloudView(result)}</div>`;
  }

  /** The way to reach sales, for when the page sends the customer there. */
  override contact(): View {
    const contact = this.#setup?.seller?.contact;
    if (!contact) return nothing;
    const address = /^https?:\/\//.test(contact)
      ? contact
      : /^[^\s:]+@\S+$/.test(contact)
        ? `mailto:${contact}`
        : undefined;
    return html`<p class="contact" part="contact">${this.say("contactSales")} ${address ? html`<a href=${address}>${contact}</a>` : contact}</p>`;
  }

  override actions(): View {
    const { result } = this;
    if (!result) return nothing;
    const csv = (): string => orderCsv(this, result, sheetOf(this, result, this.#particulars), this.#particulars);
    return html`${download(this, "CSV", "quote.csv", csv)}
      ${download(this, "JSON", "quote.json", () => JSON.stringify(result, null, 2))}${print(this)}`;
  }
}
