import { html } from "lit";
import type { Preview } from "../../element-types.js";
import { sourceNote } from "../verdict/sources.js";
import type { View, Viewer } from "../widget.js";
import { verdictChart } from "./bars.js";

/**
 * The verdict's chart and its sources, with `more` in a closed section. Nothing that shows depends on a measured width,
 * so an embed's HTML has the height of the live widget on any screen.
 */
export function compactFigures(host: Viewer, costs: Preview, pinned: string | undefined, more: View): View {
  return html`<div class="live">${verdictChart(host, costs)}${sourceNote(host, costs.scenario, pinned)}</div>
    <details class="more"><summary>${host.say("more")}</summary><div class="figures">${more}</div></details>`;
}
