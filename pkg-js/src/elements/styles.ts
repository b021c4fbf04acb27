import { css, unsafeCSS } from "@lit/reactive-element/css-tag.js";

/** The series' colours are mid-tones that show on a light page and on a dark one. */
export const PALETTE = ["#2f7fd1", "#e07426", "#1f9e80", "#a768d0", "#b8961a", "#dc5a82", "#7c8894", "#2aa9c4"];

/** The class of the element that holds an embed's HTML until the widget is live. */
export const STILL = "gpucost-still";

// Text, rules and tints all derive from the host's colour, so a dark page needs no theme of its own.
const common = css`
  :host {
    display: block; position: relative; container-type: inline-size; scroll-margin-top: 1em;
    /* A container has no width of its own, so in a flex parent it would have none. */
    contain-intrinsic-inline-size: 54rem; min-width: 0; max-width: 100%;
    line-height: 1.45; font-variant-numeric: tabular-nums; overflow-wrap: break-word;
    --muted: var(--gpucost-muted, color-mix(in srgb, currentColor 76%, transparent));
    --rule: var(--gpucost-rule, color-mix(in srgb, currentColor 16%, transparent));
    --tint: var(--gpucost-tint, color-mix(in srgb, currentColor 4.5%, transparent));
    --accent: var(--gpucost-accent, #2f7fd1);
    --radius: var(--gpucost-radius, 8px);
    --bad: var(--gpucost-error, #e0483e);
  }
  :host([hidden]), :host([headless]) { display: none; }
  * { box-sizing: border-box; }
  p, figure, fieldset, ul { margin: 0; padding: 0; }
  fieldset { border: 0; min-width: 0; }
  a { color: inherit; overflow-wrap: anywhere; }
  .pale .fill { opacity: 0.5; }

  .verdict { font-size: 1.4em; font-weight: 650; line-height: 1.25; letter-spacing: -0.012em; min-height: 2.5em; display: grid; grid-template-columns: minmax(0, 1fr); align-items: end; }
  .note { color: var(--muted); font-size: 0.82em; margin-top: 0.35em; }
  .note.under { margin: -0.3em 0 0.4em; }
  .note.aside { text-align: right; }
  .status { display: flex; justify-content: space-between; gap: 1em; }
  .working { white-space: nowrap; font-weight: 600; }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  .figures, .pair { display: grid; gap: 1.7em 2em; grid-template-columns: minmax(0, 1fr); align-items: start; }
  .figures { margin-top: 1.5em; }
  .pair.wide { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  :host([stale]) svg, .earlier svg { filter: grayscale(1); opacity: 0.55; }
  :host([sliding]) :is(.grounds, .figures > :not(.live)) { filter: grayscale(1); opacity: 0.3; }
  .remarks { margin: 0.6em 0 0; padding: 0 0 0 0.8em; border-left: 3px solid var(--accent); list-style: none; font-size: 0.9em; }
  .remarks li + li { margin-top: 0.35em; }
  .doubts { border-color: var(--bad); }
  .thresholds { margin-top: 0.6em; font-size: 0.9em; }
  .thresholds p, .lead { font-weight: 650; }
  :is(.thresholds, .to-beat) ul { padding-left: 1.2em; }
  .to-beat ul { font-size: 0.9em; }
  .assumptions { margin-top: 0.3em; font-size: 0.82em; }
  .assumptions > summary { color: var(--muted); }
  .assumptions ul { list-style: none; }
  .assumptions li { padding: 0.4em 0; border-top: 1px solid var(--rule); overflow-wrap: anywhere; }
  .assumed { display: block; }
  .assumed::first-letter { text-transform: uppercase; }
  .assumptions + .note { margin-top: 0; }
  .verdict.behind, .earlier { color: var(--muted); }

  .controls {
    display: grid; gap: 0.9em 1.8em; grid-template-columns: repeat(auto-fit, minmax(min(100%, 15em), 1fr)); align-items: start;
    margin-top: 1.1em; padding: 1em 1.2em; background: var(--tint); border-radius: var(--radius); font-size: 0.88em;
  }
  .controls:not(:has(*)) { display: none; }
  .field { display: grid; gap: 0.2em 0.8em; grid-template-columns: minmax(0, 1fr); align-items: center; }
  .sliding { grid-template-columns: minmax(0, 1fr) auto; }
  .sliding > :is([type="range"], .about), .whole { grid-column: 1 / -1; }
  .about { font-size: 0.88em; }
  .about:not(:has(*)) { display: none; }
  .unit { color: var(--muted); }
  .fault { border-left: 3px solid var(--bad); padding-left: 0.5em; margin-top: 0.25em; font-weight: 600; }
  /* Half a figure is often no figure, so its fault waits for a pause. */
  :focus ~ .about .fault { animation: wait 0.7s steps(1); }
  @keyframes wait { from { opacity: 0; } }
  input, select, textarea, button { font: inherit; color: inherit; accent-color: var(--accent); }
  input:is([type="text"], [type="date"]), select, textarea, button {
    background: transparent; border: 1px solid color-mix(in srgb, currentColor 34%, transparent); border-radius: calc(var(--radius) * 0.65); padding: 0.3em 0.55em;
  }
  ::placeholder { color: var(--muted); font-weight: 400; }
  .sliding > input[type="text"] { width: 8em; text-align: right; }
  input[type="text"]:not(.words) { font-weight: 600; }
  input:is([type="range"], [type="text"], [type="date"]), select, textarea { width: 100%; min-width: 0; margin: 0; min-height: 24px; }
  input:is([type="text"], [type="date"]), select { height: 2.15em; text-overflow: ellipsis; }
  [aria-invalid="true"] { outline: 2px solid var(--bad); outline-offset: 1px; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
  [aria-invalid="true"]:focus-visible { outline-color: var(--bad); }
  .issues { margin-top: 1em; padding: 0.6em 0.9em; border-left: 4px solid var(--bad); background: var(--tint); font-size: 0.88em; }
  .actions { display: flex; flex-wrap: wrap; justify-content: flex-end; gap: 0.5em; margin-top: 1em; min-height: 2.6em; font-size: 0.82em; }
  button { cursor: pointer; padding: 0.4em 0.85em; }
  button:disabled { cursor: default; opacity: 0.5; }
  button:enabled:hover { background: var(--rule); }

  figure { position: relative; }
  figcaption, .heading { font-weight: 650; margin-bottom: 0.3em; }
  svg { display: block; overflow: visible; max-width: 100%; }
  .flag, .dot { fill: currentColor; }
  .tick { fill: var(--muted); }
  .grid { stroke: var(--rule); }
  .axis, .guide { stroke: currentColor; stroke-opacity: 0.55; }
  .line { stroke: var(--series); }
  .fill, .band { fill: var(--series); }
  .legend { display: flex; flex-wrap: wrap; gap: 0.15em 1.1em; list-style: none; font-size: 0.8em; margin: 0.3em 0 0.5em; }
  .legend li { display: flex; align-items: center; gap: 0.45em; }
  .legend svg { flex: none; }
  .row { display: flex; justify-content: space-between; align-items: baseline; gap: 1em; }
  .row > :last-child { text-align: right; }
  .row > :first-child { min-width: 0; }
  .bar > .row { flex-wrap: wrap; gap: 0 1em; }
  .bar .sum { margin-left: auto; }
  .sum .quiet { margin-right: 0.5em; }
  .bar { margin-top: 0.55em; font-size: 0.88em; }
  .bar svg { width: 100%; height: 16px; margin: 0.15em 0 0; }
  .amount { white-space: nowrap; }
  .quiet { color: var(--muted); font-weight: 400; }

  summary { cursor: pointer; padding: 0.3em 0; }
  .data > summary { color: var(--muted); font-size: 0.78em; margin-top: 0.3em; width: fit-content; }
  .save { position: absolute; right: 0; display: flex; gap: 0.3em; margin-top: 0.3em; font-size: 0.78em; }
  .save button { border: 0; padding: 0.3em 0.4em; min-height: 24px; color: var(--muted); }
  :host([stale]) .save, :host([sliding]) .save, .earlier .save { visibility: hidden; }
  .more { margin-top: -1.2em; border-top: 1px solid var(--rule); }
  .more > summary { font-size: 0.88em; }
  .more > .figures { margin-top: 0.5em; }
  .scroll { max-height: 19em; overflow: auto; font-size: 0.82em; }
  table { width: 100%; border-collapse: collapse; overflow-wrap: normal; }
  th, td { padding: 0.4em 0 0.4em 0.8em; text-align: right; border-bottom: 1px solid var(--rule); font-weight: 400; }
  td { white-space: nowrap; }
  th:first-child { text-align: left; padding-left: 0; overflow-wrap: break-word; }
  thead th { color: var(--muted); font-size: 0.9em; }
  tfoot :is(th, td) { font-weight: 650; }
  .printed { display: none; font-size: 0.85em; }
  .printed td { white-space: normal; }
  .fold { border-top: 1px solid var(--rule); font-size: 0.9em; }
  .fold > summary { display: flex; align-items: baseline; gap: 0.55em; padding: 0.5em 0; list-style: none; }
  .fold > summary::before { content: ""; flex: none; width: 0.42em; height: 0.42em; border: solid var(--muted); border-width: 0 1.5px 1.5px 0; rotate: -45deg; translate: 0 -0.12em; }
  .fold[open] > summary::before { rotate: 45deg; }
  .fold > summary > .row { flex: 1; }
  .fold .fold { margin-left: 1em; font-size: 1em; }
  .fold > :is(p, ul) { margin: 0 0 0.6em 1em; font-size: 0.92em; }
  .fold li { margin: 0.3em 0 0 1em; }

  @container (max-width: 420px) { .verdict { font-size: 1.2em; } th, td { padding-left: 0.5em; } }
  /* Each row of a table that has too many columns becomes a list, with its headings. */
  @container (max-width: 520px) {
    .wide-table thead { position: absolute; width: 1px; overflow: hidden; clip-path: inset(50%); }
    .wide-table :is(tbody, tfoot) tr { display: grid; padding: 0.35em 0; border-bottom: 1px solid var(--rule); }
    .wide-table :is(th, td) { border: 0; padding: 0; }
    .wide-table th[scope="row"] { font-weight: 650; }
    .wide-table td { display: flex; justify-content: space-between; gap: 1em; }
    .wide-table td::before { content: attr(data-heading); color: var(--muted); white-space: normal; text-align: left; }
    .wide-table td.blank { display: none; }
  }
  @media print { .controls, .actions, .data, .save, .more:not([open]), .aside { display: none; } .printed { display: block; } .assumptions::details-content { content-visibility: visible; } .verdict { min-height: 0; } figure, table { break-inside: avoid; } svg { print-color-adjust: exact; } }
`;

const series = PALETTE.map((hue, index) => `.s${index}{--series:var(--gpucost-color-${index + 1},${hue})}`);

export const styles = unsafeCSS(common.cssText.trim() + series.join(""));
