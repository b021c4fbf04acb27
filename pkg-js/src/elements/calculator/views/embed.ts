import type { Comparison } from "../../../types.js";
import type { Host } from "../../widget.js";

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const escaped = (text: string): string => text.replace(/[&<>"]/g, (character) => ESCAPES[character] ?? character);

/** Tags that show this result on any page: the scenario is resolved, so no later catalog moves its figures. */
export function embedTags(host: Host, result: Comparison): string {
  const rows = result.options.map(({ name, presentValue }) => `${name}: ${host.format.money(presentValue)}`);
  const { thresholds = [], doubts, leftOut = [] } = host.grounds(result);
  const holds = thresholds.length ? [`${host.say("holdsUnless")} ${thresholds.join("; ")}.`] : [];
  const texts = [`${host.verdict(result)} ${host.subtitle(result)}.`, ...holds, ...doubts, ...leftOut];
  return [
    '<script type="module" src="elements.js"></script>',
    `<gpucost-compare id="gpucost-${result.fingerprint.slice(0, 6)}">`,
    `  <script type="application/json">${JSON.stringify(result.scenario).replaceAll("<", "\\u003c")}</script>`,
    ...texts.map((text) => `  <p>${escaped(text)}</p>`),
    "  <ul>",
    ...rows.map((row) => `    <li>${escaped(row)}</li>`),
    "  </ul>",
    "</gpucost-compare>",
  ].join("\n");
}
