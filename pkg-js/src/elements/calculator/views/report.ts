// What a print has in place of the form and the folds.
import { html, nothing } from "lit";
import type { Comparison, OptionResult } from "../../../types.js";
import { table } from "../../charts/figure.js";
import { asSentence } from "../../messages/plain.js";
import { today } from "../../verdict/sources.js";
import type { View } from "../../widget.js";
import type { Calculator } from "../calculator.js";

/** The question, the date, and what is being priced. */
export function reportHeading({ host, question, workSection }: Calculator): View {
  const date = host.format.date(today());
  const work = (workSection?.parts ?? []).flatMap((part) => {
    const field = "path" in part && part.path !== "/currency" ? host.inputs.fields.get(part.path) : undefined;
    return field?.text && field.text !== host.say("bySize") ? `${field.label}: ${field.text}` : [];
  });
  return html`<div class="printed">
    <p class="quiet">${host.say("printedOn", { question: host.say(`question.${question}`), date })}</p><p>${work.join(" · ")}</p>
  </div>`;
}

/** The filled-in fields of the form, under their headings. */
function inputs({ host }: Calculator): View {
  const groups = new Map<string, View[]>();
  for (const { group, label, text } of host.inputs.fields.values())
    if (group && text && ![host.say("notSaid"), host.say("bySize")].includes(text))
      groups.set(group, [...(groups.get(group) ?? []), html`<div><dt>${label}</dt><dd>${text}</dd></div>`]);
  return html`<div part="inputs"><p class="title">${host.say("inputs")}</p>
    ${[...groups].map(([group, rows]) => html`<div class="entered"><p class="subheading">${group}</p><dl>${rows}</dl></div>`)}
  </div>`;
}

export function report(calculator: Calculator, result: Comparison): View {
  const { host } = calculator;
  const { format } = host;
  const amounts = result.options.map(({ name, presentValue, total, upfront, committed }) => [
    name,
    ...[presentValue, total, upfront, committed].map((amount) => format.money(amount)),
  ]);
  const heading = (["option", "presentValue", "totals", "paidUpfront", "committed"] as const).map((word) =>
    host.say(word),
  );
  const assumed = result.assumptions.map(
    ({ name, shown, source }) =>
      html`<li>${asSentence(`${host.withNames(`${name}: ${shown}`)}`)} <span class="quiet">${host.withNames(source)}</span></li>`,
  );
  const lines = ({ name, lines, total }: OptionResult): View =>
    html`<div class="lines">${table(
      [
        [name, host.say("formula"), host.say("amount")],
        ...lines.map((line) => [line.name, line.formula, format.exact(line.total)]),
      ],
      [[host.say("total"), "", format.exact(total)]],
    )}</div>`;
  return html`<div class="printed">
    <div class="block">${table([heading, ...amounts])}</div>
    ${inputs(calculator)}
    ${assumed.length ? html`<p class="title">${host.say("assumptions", { count: assumed.length })}</p><ul class="assumed-list">${assumed}</ul>` : nothing}
    <p class="title">${host.say("everyLine")}</p>${result.options.map(lines)}
    <p class="block"><a href=${host.link}>${host.say("openThis")}</a></p>
  </div>`;
}
