import { css } from "lit";

// The widths of 840 and 420 pixels are also in page.ts, which sizes the charts.
export const calculatorStyles = css`
  .calculator {
    display: grid; grid-template-columns: minmax(0, 1fr); outline: none; font-size: 0.94em;
    --edge: color-mix(in srgb, currentColor 26%, transparent);
    --ink: color-mix(in oklab, var(--accent) 68%, currentColor);
    --surface: var(--gpucost-surface, Canvas);
    --top: var(--gpucost-sticky-top, 0px);
    --lift: 0 1px 2px #0000000f, 0 8px 28px #00000017;
  }
  /* What lies over the page is white under dark text, and nearly black under light text. */
  @supports (color: oklch(from currentColor l c h)) {
    .calculator { --surface: var(--gpucost-surface, oklch(from currentColor clamp(0.24, (0.6 - l) * 999, 1) 0 0)); }
  }
  .calculator :is(ul, ol) { list-style: none; margin: 0; padding: 0; }
  .calculator :is(input, select, summary, button, textarea) { scroll-margin: 7em 0 5em; }
  .calculator .remarks { margin-top: 0.8em; padding-left: 0.7em; font-size: 1em; }
  .title { font-size: 1.2em; font-weight: 650; letter-spacing: -0.01em; }
  .subheading { display: block; font-weight: 650; }
  .icon { width: 1.1em; height: 1.1em; flex: none; fill: none; stroke: currentColor; stroke-width: 1.6; stroke-linecap: round; stroke-linejoin: round; }

  .calculator button { display: inline-flex; align-items: center; justify-content: center; gap: 0.45em; min-height: 2.4em; font-weight: 550; border-color: var(--edge); }
  .calculator button:is(.bare, .link) { border: 0; }
  .calculator button.bare { color: var(--muted); padding: 0.3em 0.6em; }
  .calculator button.link { color: var(--ink); padding: 0; min-height: 24px; text-align: left; }
  .calculator button.link:hover { background: none; text-decoration: underline; }
  .calculator button[aria-disabled="true"] { opacity: 0.55; pointer-events: none; }
  .calculator button.primary { color: #fff; background: color-mix(in srgb, var(--accent) 84%, #000); border-color: transparent; min-height: 2.7em; padding-inline: 1.2em; }
  .calculator button.primary:enabled:hover { background: color-mix(in srgb, var(--accent) 70%, #000); }

  .top { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 0.5em 1em; margin-bottom: 0.9em; }
  .top > :is(.questions, .remarks) { width: 100%; }
  .top > :is(p, .tools) { font-size: 0.92em; }
  .top > p { min-height: 2.9em; flex: 1 1 16em; align-content: center; }
  .tools { display: flex; margin-inline: -0.6em; }
  .questions, .switch > :last-child { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 3px; padding: 3px; background: color-mix(in srgb, currentColor 7%, transparent); border-radius: calc(var(--radius) + 2px); }
  .calculator :is(.questions, .switch) button { border: 0; border-radius: var(--radius); }
  .calculator .questions button { min-height: 2.8em; font-size: 1.05em; }
  .calculator :is(.questions, .switch) button[aria-pressed="true"] { background: var(--surface); color: var(--ink); font-weight: 650; box-shadow: 0 0 0 1px var(--edge), 0 1px 3px #0002; }
  .switch { display: flex; align-items: center; gap: 0.7em; font-size: 0.88em; white-space: nowrap; }
  .calculator .switch button { min-height: 26px; padding: 0 0.7em; }

  .step { padding-top: 1.3em; margin-top: 1.3em; border-top: 1px solid var(--rule); }
  .step:first-child { margin-top: 0; }
  .step > .row { align-items: center; flex-wrap: wrap; gap: 0.4em 1em; }
  .calculator .fields { grid-template-columns: repeat(auto-fill, minmax(min(100%, 18em), 1fr)); gap: 1em 1.4em; margin-top: 0.9em; }
  .calculator .fields:not(:has(*)), .cell:not(:has(*)) { display: none; }
  .cell { min-width: 0; }
  .cell > .subheading { margin-top: 0.4em; }
  .cell > .field + .link { font-size: 0.85em; }
  .calculator .field { gap: 0.25em 0.8em; }
  .calculator .field > label { font-weight: 550; font-size: 0.95em; }
  .calculator .about { font-size: 0.84em; line-height: 1.35; }
  .calculator :is(input[type="text"], select) { height: 2.6em; padding-inline: 0.7em; font-weight: 400; border-color: var(--edge); background-color: var(--surface); }
  .calculator .sliding { grid-template-columns: minmax(0, 1fr) 5.2em; }
  .calculator .sliding > label { grid-column: 1 / -1; }
  .calculator .sliding > input[type="range"] { grid-area: 2 / 1; }
  .calculator .sliding > input[type="text"] { grid-area: 2 / 2; width: 100%; }
  .box { display: flex; align-items: center; border: 1px solid var(--edge); border-radius: calc(var(--radius) * 0.65); background: var(--surface); }
  .calculator .box > :is(input, select) { border: 0; height: calc(2.6em - 2px); background: none; outline-offset: 0; }
  .calculator .box > input { flex: 1 0 5.5em; width: 0; }
  .calculator .box > select { flex: 0 1 auto; width: auto; padding-left: 0.6em; color: var(--muted); }
  .calculator .box > select:first-child { flex: none; border-right: 1px solid var(--rule); border-radius: 0; }
  .calculator .box > input + select { border-left: 1px solid var(--rule); border-radius: 0; }
  .box > span { padding-right: 0.7em; font-size: 0.9em; white-space: nowrap; }
  .picker { position: relative; }
  .calculator :is(select, .picker > input), .calculator .box > select {
    appearance: none; padding-right: 1.6em; background-repeat: no-repeat; background-size: 5px 5px; background-position: right 13px center, right 8px center;
    background-image: linear-gradient(45deg, transparent 50%, var(--muted) 50%), linear-gradient(135deg, var(--muted) 50%, transparent 50%);
  }
  .more > summary::before, .option > details > summary::after {
    content: ""; flex: none; width: 0.42em; height: 0.42em; border: solid var(--muted); border-width: 0 1.5px 1.5px 0; rotate: 45deg;
  }
  .calculator .choices { position: absolute; z-index: 2; top: calc(100% + 4px); inset-inline: 0; max-height: 19em; overflow: auto; padding: 0.3em; background: var(--surface); border: 1px solid var(--edge); border-radius: var(--radius); box-shadow: var(--lift); }
  .choices li { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; gap: 0 1em; padding: 0.45em 0.55em; border-radius: calc(var(--radius) * 0.6); cursor: pointer; }
  .choices li:hover { background: var(--tint); }
  .choices li[aria-selected="true"] { background: color-mix(in srgb, var(--accent) 16%, transparent); }
  .more { margin-top: 0.7em; }
  .more > summary { list-style: none; font-weight: 550; font-size: 0.95em; }
  .more > summary::before { display: inline-block; margin: 0 0.6em 0.12em 0.1em; rotate: -45deg; border-color: currentColor; }
  .more[open] > summary::before { rotate: 45deg; }
  .more[open] > summary > span, summary::-webkit-details-marker { display: none; }
  .charge { padding: 0.1em 0.9em 0.6em; background: var(--tint); border-radius: var(--radius); }
  .cell > .link { font-size: 0.95em; }
  .charge .link { font-size: 0.88em; }
  .caution { padding-left: 0.7em; border-left: 3px solid #d99a1c; }

  .options { display: grid; gap: 0.6em; grid-template-columns: minmax(0, 1fr); margin-top: 0.9em; }
  .option { position: relative; border: 1px solid var(--rule); border-radius: calc(var(--radius) + 2px); }
  .option:has(> [open]), .option:hover { border-color: var(--edge); }
  .option > details > summary { display: flex; align-items: center; gap: 0.8em; padding: 0.7em 3.2em 0.7em 1em; min-height: 4em; list-style: none; }
  .option > details > summary::after { margin-top: -0.2em; }
  .option > [open] > summary::after { rotate: 225deg; margin-top: 0.2em; }
  .option > .caution { margin: 0 1em 0.8em; font-size: 0.9em; }
  .option summary .amount { font-weight: 650; }
  .swatch { width: 0.7em; flex: none; }
  .swatch .grid { fill: var(--rule); stroke: none; }
  .named { flex: 1; min-width: 0; display: grid; grid-template-columns: minmax(0, 1fr); line-height: 1.3; }
  .named strong { font-weight: 650; }
  .remove { position: absolute; top: 0.8em; right: 0.5em; }
  .inside { padding: 0.1em 1em 0.8em; border-top: 1px solid var(--rule); }
  .adding { display: flex; flex-wrap: wrap; gap: 0.5em; margin-top: 0.8em; font-size: 0.92em; }
  .finder { margin-top: 0.9em; }
  .shortlist { margin-top: 0.6em; padding: 1em; border: 1px solid var(--rule); border-radius: calc(var(--radius) + 2px); }
  .calculator .filters { grid-template-columns: repeat(auto-fit, minmax(min(100%, 10em), 1fr)); margin: 0.6em 0; font-size: 0.92em; }
  .shortlist :is(table, .remarks, .left-out) { font-size: 0.92em; }
  .shortlist[aria-busy="true"] td:nth-child(2) { visibility: hidden; }
  .shortlist thead th { white-space: nowrap; }
  .shortlist small { display: block; }
  .shortlist .left-out li { padding: 0.45em 0; border-top: 1px solid var(--rule); }
  .calculator .shortlist td button { min-height: 2em; padding: 0 0.7em; min-width: 4.6em; }
  .calculator .figures { margin-top: 0.9em; }
  .json { margin-top: 1.2em; }
  .toasts { position: sticky; z-index: 3; bottom: 1em; }
  .toast { display: flex; align-items: center; gap: 0.8em; margin-top: 1em; padding: 0.5em 0.4em 0.5em 1em; background: var(--surface); border: 1px solid var(--edge); border-radius: var(--radius); box-shadow: var(--lift); }
  .toast p { flex: 1; min-width: 0; max-height: 9em; overflow: auto; font-size: 0.92em; }

  .answer { position: sticky; z-index: 4; top: var(--top); background: var(--surface); border: 1px solid var(--rule); border-radius: calc(var(--radius) + 4px); box-shadow: var(--lift); }
  .headline { flex: none; position: relative; display: flex; align-items: center; gap: 0.8em; padding: 0.6em 0.9em; min-height: 4.3em; }
  .winner { flex: 1; min-width: 0; }
  .standing { color: var(--ink); font-size: 0.85em; font-weight: 650; }
  .standing:is(.inDoubt, .impossible) { color: color-mix(in oklab, #d9820c 62%, currentColor); }
  .badge { margin-left: 0.7em; padding: 0.1em 0.55em; border: 1px solid var(--edge); border-radius: 1em; font-weight: 500; font-size: 0.92em; }
  .who { display: flex; justify-content: space-between; gap: 0.7em; font-size: 1.1em; font-weight: 700; line-height: 1.25; letter-spacing: -0.015em; }
  .who > :first-child { min-width: 0; }
  .to-correct { display: grid; justify-items: start; }
  .headline .working { position: absolute; top: 0.3em; right: 1em; font-size: 0.75em; color: var(--muted); }
  .sheet { display: flex; flex-direction: column; min-height: 0; }
  .reasons { padding: 0 1.1em 0.9em; overflow: auto; font-size: 0.92em; outline-offset: -2px; }
  .reasons > .note:first-child { margin: 0; }
  .sharing { display: grid; padding: 0.8em 1.1em; border-top: 1px solid var(--rule); }
  .block { margin-top: 0.9em; padding-top: 0.8em; border-top: 1px solid var(--rule); }
  .block :is(li, .caution) { margin-top: 0.35em; }
  .reasons :is(th, td) { padding-block: 0.15em; border: 0; vertical-align: top; }
  .reasons thead th { white-space: nowrap; }
  .reasons td:last-child { font-weight: 650; }
  .costs li { margin-top: 0.7em; break-inside: avoid; }
  .costs svg { width: 100%; height: 8px; margin-top: 0.2em; }
  .costs .note { margin-top: 0.15em; font-size: 0.86em; }
  .assumed-figures li { margin-top: 0.7em; }
  .assumed-figures .field { grid-template-columns: minmax(0, 1fr) 11.5em; margin-top: 0.25em; }
  .assumed-figures .field:has(> select) { grid-template-columns: minmax(0, 1fr); }
  .assumed-figures .about { grid-column: 1 / -1; }
  .assumed-figures .note { overflow-wrap: anywhere; }
  .calculator [part="thresholds"] label { font-weight: 400; color: var(--muted); }
  .reasons .more { margin-top: 0.4em; }
  .waiting .figure { visibility: hidden; }

  dialog { width: min(30em, 100vw - 1.5em); max-width: none; padding: 0; color: inherit; background: var(--surface); border: 1px solid var(--rule); border-radius: calc(var(--radius) + 4px); box-shadow: var(--lift); }
  dialog::backdrop { background: #0007; }
  dialog > div { padding: 1.2em 1.3em 1.3em; }
  .link-row { display: flex; flex-direction: row-reverse; gap: 0.5em; margin: 0.9em 0 0.6em; }
  .link-row button { flex: none; }
  .exports { display: grid; grid-template-columns: repeat(auto-fit, minmax(12em, 1fr)); gap: 0.5em; margin-top: 0.6em; }
  dialog :is(textarea, .note + button) { margin-top: 0.5em; }

  @media screen {
    @container (width < 840px) {
      .answer { top: calc(var(--top) + 0.3em); }
      .answer:not(.open) :is(.sheet, .margin) { display: none; }
      .who { font-size: 1em; }
      .answer:not(.open) .who > :first-child { max-height: 2.5em; overflow: hidden; }
      .calculator .opener { padding-inline: 0.6em; font-size: 0.88em; }
      .answer:not(.open) .to-correct > :not(:first-child) { display: none; }
      .open { display: flex; flex-direction: column; max-height: calc(100dvh - var(--top) - 0.6em); }
      .open .headline { align-items: start; }
      .open .reasons { padding-top: 0.5em; border-top: 1px solid var(--rule); }
      .margin { font-size: 0.92em; }
      .step:first-child { border: 0; }
    }
    @container (width < 560px) {
      .questions { grid-template: auto auto / 1fr 1fr; grid-auto-flow: row; }
      .calculator .questions button { padding-inline: 0; font-size: 1em; }
      .option summary small { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      /* A phone zooms in on a field whose text is smaller. */
      .calculator :is(input[type="text"], select, textarea) { font-size: max(1em, 16px); }
      .option > details > summary { gap: 0.55em; padding-inline: 0.7em 2.7em; }
      .inside, .shortlist, .charge { padding-inline: 0.7em; }
      .box:has(> input + select) { flex-wrap: wrap; }
      .calculator .box > input + select { flex: 1 0 100%; border-left: 0; border-top: 1px solid var(--rule); }
      .adding > button { flex: 1 0 auto; }
    }
    @container (width >= 840px) {
      .calculator { grid-template-columns: minmax(0, 1fr) 380px; column-gap: 40px; align-items: start; }
      .top { grid-column: 1 / -1; margin-bottom: 0.4em; }
      .inputs { grid-area: 2 / 1; }
      .answer { grid-area: 2 / 2; top: calc(var(--top) + 1em); display: flex; flex-direction: column; max-height: calc(100vh - var(--top) - 2em); }
      .headline { padding: 1em 1em 0.2em; align-items: start; }
      .who { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0; font-size: 1.3em; margin: 0.15em 0; }
      .who .amount { font-size: 1.65em; line-height: 1.15; letter-spacing: -0.025em; }
      .calculator .opener { display: none; }
    }
  }

  @media print {
    .calculator { display: block; font-size: 10pt; }
    .top, .inputs > :not(.figures), .sharing, .calculator .opener, .assumed-figures :is(.field, details), .figures > :has(> .fold), dialog { display: none; }
    .answer { position: static; border: 0; box-shadow: none; background: none; }
    .headline, .reasons { padding: 0.3em 0; overflow: visible; font-size: 1em; }
    .sheet { display: block; }
    .who { font-size: 1.9em; }
    .calculator .figures { grid-template-columns: repeat(2, minmax(0, 1fr)); font-size: 0.9em; }
    .figures :is(.pair, .live), .figures > div { display: contents; }
    .figures svg[role="img"] { height: auto; }
    .calculator .printed { font-size: 1em; }
    .printed .title { margin: 1.2em 0 0.3em; break-after: avoid; }
    .entered { break-inside: avoid; margin-top: 0.5em; }
    .entered dl { columns: 2; column-gap: 2em; margin: 0; font-size: 0.9em; }
    .entered dl > div { display: flex; justify-content: space-between; gap: 1em; padding: 0.15em 0; border-bottom: 1px solid var(--rule); break-inside: avoid; }
    .entered dt { font-size: 1em; }
    .entered dd { text-align: right; }
    .assumed-list, .lines { font-size: 0.85em; }
    .assumed-list li { margin-top: 0.3em; overflow-wrap: anywhere; }
    .lines { margin-top: 0.6em; }
    .lines table { table-layout: fixed; }
    .lines :is(th, td) { padding-block: 0.2em; }
    .lines thead th { font-weight: 650; color: inherit; }
    .lines tr > :nth-child(2) { width: 52%; text-align: left; }
  }
`;
