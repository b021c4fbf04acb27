import { css } from "lit";

// Text, rules and tints all derive from the host's colour, so a dark page needs no theme of its own. The series'
// colours are mid-tones that show on both.
export const styles = css`
  :host {
    display: block; container-type: inline-size; line-height: 1.45; font-variant-numeric: tabular-nums; overflow-wrap: anywhere;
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
  .s0 { --series: var(--gpucost-color-1, #2f7fd1); }
  .s1 { --series: var(--gpucost-color-2, #e07426); --dash: 7 4; }
  .s2 { --series: var(--gpucost-color-3, #1f9e80); --dash: 1 5; }
  .s3 { --series: var(--gpucost-color-4, #a768d0); --dash: 12 4 1 4; }
  .s4 { --series: var(--gpucost-color-5, #b8961a); --dash: 3 5; }
  .s5 { --series: var(--gpucost-color-6, #dc5a82); --dash: 16 5; }
  .s6 { --series: var(--gpucost-color-7, #7c8894); --dash: 7 4 1 4 1 4; }
  .s7 { --series: var(--gpucost-color-8, #2aa9c4); --dash: 1 8; }

  .verdict { font-size: 1.4em; font-weight: 650; line-height: 1.25; letter-spacing: -0.012em; min-height: 2.5em; display: grid; align-items: end; }
  .note { color: var(--muted); font-size: 0.82em; margin-top: 0.35em; }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  .figures, .pair { display: grid; gap: 1.7em 2em; grid-template-columns: minmax(0, 1fr); align-items: start; }
  .figures { margin-top: 1.5em; }
  .pair.wide { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  :host([stale]) svg { filter: grayscale(1); opacity: 0.55; }
  .doubts { margin: 0.6em 0 0; padding: 0 0 0 0.8em; border-left: 3px solid var(--bad); list-style: none; font-size: 0.9em; }
  :host([stale]) .verdict { color: var(--muted); }

  .controls {
    display: grid; gap: 0.9em 1.8em; grid-template-columns: repeat(auto-fit, minmax(min(100%, 15em), 1fr)); align-items: end;
    margin-top: 1.1em; padding: 1em 1.2em; background: var(--tint); border-radius: var(--radius); font-size: 0.88em;
  }
  .controls:not(:has(*)) { display: none; }
  .field { display: grid; gap: 0.25em 0.8em; grid-template-columns: minmax(0, 1fr) auto; align-items: center; }
  .field > :is([type="range"], [type="number"], select, textarea), .whole { grid-column: 1 / -1; }
  input, select, textarea, button { font: inherit; color: inherit; accent-color: var(--accent); }
  input:is([type="text"], [type="number"]), select, textarea, button, ::file-selector-button {
    background: transparent; border: 1px solid color-mix(in srgb, currentColor 34%, transparent); border-radius: calc(var(--radius) * 0.65); padding: 0.3em 0.55em;
  }
  ::file-selector-button { font: inherit; color: inherit; margin-right: 0.7em; }
  option { background: Canvas; color: CanvasText; }
  input[type="text"] { width: 7.6em; text-align: right; font-weight: 600; }
  input:is([type="range"], [type="number"], [type="file"]), select, textarea { width: 100%; min-width: 0; margin: 0; min-height: 24px; }
  input[type="checkbox"] { width: 1.15em; height: 1.15em; margin: 0; flex: none; }
  textarea { font: 0.92em/1.5 ui-monospace, monospace; resize: vertical; }
  input[type="number"], select { height: 2.15em; }
  output { font-weight: 600; }
  [aria-invalid="true"] { outline: 2px solid var(--bad); outline-offset: 1px; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
  [aria-invalid="true"]:focus-visible { outline-color: var(--bad); }
  fieldset { border: 0; min-width: 0; display: flex; flex-wrap: wrap; gap: 0.2em 1.3em; }
  legend { padding: 0; margin-bottom: 0.2em; }
  .check { display: flex; gap: 0.45em; align-items: center; min-height: 28px; }
  .drop { border: 1.5px dashed color-mix(in srgb, currentColor 34%, transparent); border-radius: var(--radius); padding: 0.9em; display: grid; gap: 0.35em; }
  .drop label { font-weight: 600; }
  .issues { margin-top: 1em; padding: 0.6em 0.9em; border-left: 4px solid var(--bad); background: var(--tint); font-size: 0.88em; }
  .actions { display: flex; flex-wrap: wrap; justify-content: flex-end; gap: 0.5em; margin-top: 1em; font-size: 0.82em; }
  button { cursor: pointer; padding: 0.4em 0.85em; }
  button:hover { background: var(--rule); }

  figcaption, .heading { font-weight: 650; margin-bottom: 0.3em; }
  svg { display: block; overflow: visible; max-width: 100%; }
  svg text { fill: currentColor; font-size: 12px; }
  svg .tick { fill: var(--muted); font-size: 11px; }
  svg .flag { font-weight: 650; }
  .grid { stroke: var(--rule); }
  .axis { stroke: currentColor; stroke-opacity: 0.55; }
  .guide { stroke: currentColor; stroke-opacity: 0.5; stroke-dasharray: 2 3; }
  .line { fill: none; stroke: var(--series); stroke-width: 2.5; stroke-dasharray: var(--dash, none); stroke-linejoin: round; stroke-linecap: round; }
  .fill { fill: var(--series); }
  .band { fill: var(--series); fill-opacity: 0.32; }
  .dot { fill: currentColor; }
  .legend { display: flex; flex-wrap: wrap; gap: 0.15em 1.1em; list-style: none; font-size: 0.8em; margin: 0.3em 0 0.5em; }
  .legend li { display: flex; align-items: center; gap: 0.45em; }
  .legend svg { flex: none; }
  .row { display: flex; justify-content: space-between; align-items: baseline; gap: 1em; }
  .row > :last-child { text-align: right; }
  .bar { margin-top: 0.55em; font-size: 0.88em; }
  .bar svg { margin-top: 0.15em; }
  .amount { white-space: nowrap; }
  .quiet { color: var(--muted); font-weight: 400; }

  summary { cursor: pointer; padding: 0.3em 0; }
  .data > summary { color: var(--muted); font-size: 0.78em; margin-top: 0.3em; }
  .scroll { max-height: 19em; overflow: auto; font-size: 0.82em; }
  table { width: 100%; border-collapse: collapse; overflow-wrap: normal; }
  th, td { padding: 0.4em 0 0.4em 0.8em; text-align: right; border-bottom: 1px solid var(--rule); font-weight: 400; }
  td { white-space: nowrap; }
  th:first-child { text-align: left; padding-left: 0; overflow-wrap: break-word; }
  thead th { color: var(--muted); font-size: 0.9em; }
  tfoot :is(th, td) { font-weight: 650; }
  .bill { font-size: 0.9em; }
  .fold { border-top: 1px solid var(--rule); font-size: 0.9em; }
  .fold > summary { display: flex; align-items: baseline; gap: 0.55em; padding: 0.5em 0; list-style: none; }
  .fold > summary::before { content: ""; flex: none; width: 0.42em; height: 0.42em; border: solid var(--muted); border-width: 0 1.5px 1.5px 0; rotate: -45deg; translate: 0 -0.12em; }
  .fold[open] > summary::before { rotate: 45deg; }
  .fold > summary > .row { flex: 1; }
  .fold .fold { margin-left: 1em; font-size: 1em; }
  .fold > :is(p, ul) { margin: 0 0 0.6em 1em; font-size: 0.92em; }
  .fold li { margin: 0.3em 0 0 1em; }

  @container (max-width: 420px) { .verdict { font-size: 1.2em; } .bill { font-size: 0.78em; } th, td { padding-left: 0.5em; } }
  @media print { .controls, .actions, .data { display: none; } figure, table { break-inside: avoid; } svg { print-color-adjust: exact; } }
`;
