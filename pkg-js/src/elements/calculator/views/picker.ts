// A list that can be searched: a combobox in which nothing is chosen until Enter or a click.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import { about, type Choice, entered, type Field } from "../../form/fields.js";
import type { Host, View } from "../../widget.js";
import type { ChoicePart } from "../layout.js";

type Picked = Field & { change: (value: string) => void };

/** Whether every word of the query is in the choice's text, its detail or its id. */
function matches(query: string, choice: Choice): boolean {
  const text = choice.join(" ").toLowerCase();
  return query
    .toLowerCase()
    .split(/[\s,]+/)
    .every((word) => text.includes(word));
}

/** Draws every list of one widget. One of them is open at a time. */
export class Pickers {
  /** `active` is the value that Enter would choose. There is no `query` until the reader types. */
  #open?: { key: string; query?: string; active?: string };

  constructor(private readonly host: Host) {}

  #set(open?: { key: string; query?: string; active?: string }): void {
    this.#open = open;
    this.host.requestUpdate();
  }

  view(field: Picked, value: string, choices: Choice[], forQuery?: ChoicePart["forQuery"]): View {
    const { host } = this;
    const { key, label, group } = field;
    const text = choices.find(([choice]) => choice === value)?.[1] ?? "";
    const id = host.inputs.add(key, { label, group, text });
    const open = this.#open?.key === key ? this.#open : undefined;
    const matching = open ? choices.filter((choice) => matches(open.query ?? "", choice)) : [];
    const found = open?.query && forQuery ? forQuery(open.query, matching) : matching;
    const position = Math.max(
      found.findIndex(([choice]) => choice === open?.active),
      0,
    );
    const choose = ([chosen]: Choice): void => {
      this.#set();
      if (chosen !== value) field.change(chosen);
    };
    const press = (event: KeyboardEvent): void => {
      const [step, active] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], found[position]];
      if (event.isComposing) return;
      if (step) this.#set({ ...open, key, active: open ? found.at((position + step) % found.length)?.[0] : value });
      else if (open && active && (event.key === "Enter" || (event.key === "Tab" && open.query))) choose(active);
      else if (open && event.key === "Escape") this.#set();
      else return;
      if (event.key !== "Tab") event.preventDefault();
    };
    const show = ({ target }: Event): void => {
      if (open) return;
      (target as HTMLInputElement).select();
      this.#set({ key, active: value });
    };
    const item = (choice: Choice, index: number): View =>
      html`<li role="option" id="${id}-${index}" aria-selected=${index === position} @click=${() => choose(choice)}
        ${index === position ? ref(scrollToMiddle) : nothing}>${choice[1]}${choice[2] ? html`<small>${choice[2]}</small>` : nothing}</li>`;
    return html`<div class="field">
      <label for=${id} id="${id}-label">${label}</label>
      <div class="picker">
        <input type="text" class="words" part="input" id=${id} role="combobox" autocomplete="off" spellcheck="false" aria-autocomplete="list"
          aria-expanded=${found.length > 0} aria-controls=${found.length ? `${id}-list` : nothing} aria-activedescendant=${found.length ? `${id}-${position}` : nothing}
          aria-invalid=${host.inputs.faults.has(key)} aria-describedby="${id}-about" .value=${live(open?.query ?? text)}
          @click=${show} @keydown=${press} @input=${(event: Event) => this.#set({ key, query: entered(event) })} @blur=${() => open && this.#set()}>
        ${found.length ? html`<ul class="choices" role="listbox" id="${id}-list" aria-labelledby="${id}-label" @mousedown=${(event: Event) => event.preventDefault()} ${ref(bringIntoView)}>${found.map(item)}</ul>` : nothing}
        ${open && !found.length ? html`<p class="choices" role="status">${host.say("noMatch")}</p>` : nothing}
      </div>
      ${about(host, field, id)}
    </div>`;
  }
}

const bringIntoView = (list?: Element): void => queueMicrotask(() => list?.scrollIntoView({ block: "nearest" }));

/** Scrolls the list alone, and never the page. */
function scrollToMiddle(item?: Element): void {
  queueMicrotask(() => {
    const list = item?.parentElement;
    if (list && item instanceof HTMLElement)
      list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
  });
}
