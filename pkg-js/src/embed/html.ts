// An embed: a comparison as HTML that is complete with no script, and that the loader makes live.
import { html, nothing } from "lit";
import { compactFigures } from "../elements/compare/compact.js";
import { cite } from "../elements/compare/lines.js";
import { priceToBeatList } from "../elements/compare/price-to-beat.js";
import { printedInputs } from "../elements/frame.js";
import { markup } from "../elements/markup.js";
import { STILL } from "../elements/styles.js";
import { namesIn } from "../elements/verdict/headline.js";
import { groundsView } from "../elements/verdict/view.js";
import type { View, Viewer } from "../elements/widget.js";
import { COMMON_WORDS } from "../elements/words/common.js";
import { COMPARE_WORDS } from "../elements/words/compare.js";
import { sixDigitsOf } from "../six-digits.js";
import type { Comparison, Scenario } from "../types.js";
import { checkOptions, type EmbedOptions } from "./options.js";
import { type Published, publish } from "./published.js";
import { stillStyles } from "./still-styles.js";
import { captionsOf, stillViewer } from "./viewer.js";

/** Each source in full, with its date. The live widget has them under its lines. */
function sourceList(host: Viewer, { sources }: Comparison): View {
  const distinct = new Map(sources.map(({ note: _, ...source }) => [`${source.source} ${source.asOf}`, source]));
  return html`<ul class="note">${[...distinct.values()].map((source) => html`<li>${cite(host, source)}</li>`)}</ul>`;
}

/** The parts of a compact widget, in the same boxes. The sliders wait for the loader, and the buttons' row is empty. */
function still(host: Viewer, { result, sliders, settings }: Published, goesLive: boolean): View {
  const controls = sliders.view(host);
  const { headline, subtitle, ...grounds } = captionsOf(host, result);
  const more = html`${priceToBeatList(host, result)}${sourceList(host, result)}`;
  return html`<header>
      <p class="verdict" part="verdict">${headline}</p>
      <p class="note status"><span>${subtitle}</span></p>
      <div class="grounds">${groundsView(host, grounds)}</div>
    </header>
    ${goesLive ? html`<fieldset class="controls" disabled>${controls}</fieldset>` : nothing}
    <div class=${goesLive ? "figures" : "figures shown"}>${compactFigures(host, result, settings.pinned, more)}${printedInputs(host)}</div>
    ${goesLive ? html`<div class="actions"></div>` : nothing}`;
}

/** JSON in which no text can end its script element, or start a tag of a site's template language. */
const inScript = (json: string): string =>
  json.replace(/<|\{(?=[{%#])/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);

/** Differs with the result, the sliders and the locale, so that two embeds on a page keep their own entries. */
const usualId = ({ result, settings }: Published): string =>
  `gpucost-${sixDigitsOf(JSON.stringify([result.fingerprint, settings.sliders, settings.locale]))}`;

/**
 * HTML that shows a scenario's verdict, its chart as SVG, its sources and its date with no script. Where scripts run, the
 * loader makes it a live widget when the reader comes near it. The HTML has no blank line, so it can stand in Markdown.
 */
export function renderEmbed(scenario: Scenario, options: EmbedOptions = {}): string {
  checkOptions(options, ["script", "id", "sliders", "prices", "locale", "style", "catalog"]);
  const published = publish(scenario, options);
  const { result, settings } = published;
  const { script = "loader.js", id = usualId(published), style = true } = options;
  const host = stillViewer(
    { ...COMMON_WORDS, ...COMPARE_WORDS },
    result.currency,
    settings.locale,
    namesIn(result.scenario),
    id,
  );
  const { locale, sliders = nothing, pinned = nothing } = settings;
  const content = [
    `<div class="${STILL}">`,
    ...(style ? [`<style>${stillStyles()}</style>`] : []),
    markup(still(host, published, Boolean(script))),
    "</div>",
  ];
  if (!script) return content.join("\n");
  return [
    '<div class="gpucost">',
    markup(html`<gpucost-compare id=${id} compact locale=${locale} pinned=${pinned} sliders=${sliders}>`),
    ...content,
    `<script type="application/json">${inScript(published.json)}</script>`,
    "</gpucost-compare>",
    markup(html`<script type="module" src=${script}></script>`),
    "</div>",
  ].join("\n");
}
