// The tag for a site that allows an iframe and no script.
import { html } from "lit";
import { markup } from "../elements/markup.js";
import { LONGEST_LINK } from "../elements/page/link.js";
import { headlineOf } from "../elements/verdict/headline.js";
import { COMMON_WORDS } from "../elements/words/common.js";
import { refuse } from "../error.js";
import type { Scenario } from "../types.js";
import { checkOptions, type IframeOptions } from "./options.js";
import { publish } from "./published.js";
import { stillViewer } from "./viewer.js";

/** The frame may save a chart and open a source, and has no access to the page around it. */
const SANDBOX = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox";
/** Rough heights in pixels at the width of a blog's column, for a page that does not listen to the frame's own report. */
const HEIGHTS = { frame: 540, option: 48, slider: 44 };

/** An `<iframe>` of the package's `frame.html`, with the scenario in its fragment, which no server is sent. */
export function renderIframe(scenario: Scenario, options: IframeOptions): string {
  checkOptions(options ?? {}, ["page", "sliders", "prices", "locale", "theme", "catalog"]);
  if (!options?.page) refuse("/page", "missing", "give the URL of frame.html");
  const { json, settings, sliders, result } = publish(scenario, options);
  const entries = Object.entries({ ...settings, theme: options.theme, scenario: json });
  const fragment = String(
    new URLSearchParams(entries.filter((entry): entry is [string, string] => entry[1] !== undefined)),
  );
  if (fragment.length > LONGEST_LINK) refuse("", "limit", "this scenario is too long for a URL; use an embed's HTML");
  const title = headlineOf(stillViewer(COMMON_WORDS, result.currency, settings.locale, []), result);
  const height = HEIGHTS.frame + HEIGHTS.option * result.options.length + HEIGHTS.slider * sliders.paths.length;
  return markup(
    html`<iframe title=${title} width="100%" height=${height} frameborder="0" loading="lazy" allow="clipboard-write" sandbox=${SANDBOX} src="${options.page}#${fragment}"></iframe>`,
  );
}
