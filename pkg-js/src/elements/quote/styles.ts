import { css } from "lit";

export const quoteStyles = css`
  :host(:disabled) .controls { opacity: 0.6; }
  .order { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1.2em; font-size: 0.9em; }
  .order > .row { flex-wrap: wrap; gap: 0 1em; border-bottom: 2px solid; }
  .order .heading { font-size: 1.25em; }
  small { display: block; }
  .charges :is(th, td) { vertical-align: top; }
  .charges th[scope="col"]:not(:first-child) { width: 19%; }
  .order thead th:first-child { color: inherit; font-weight: 650; font-size: 1em; }
  .order thead th { vertical-align: bottom; border-bottom-color: currentColor; }
  .charges tfoot :is(th, td) { font-weight: 400; border: 0; padding-block: 0.3em 0; }
  .charges tfoot th { text-align: right; }
  .charges tfoot tr:last-child :is(th, td) { font-weight: 650; }
  .terms { padding-left: 1.2em; }
  .years th[scope="row"] { white-space: nowrap; }
  .digest { font-family: ui-monospace, monospace; font-size: 0.92em; }

  /* A row becomes two lines: the item and its amount, and under them its quantity and unit price. */
  @container (max-width: 520px) {
    .charges tr { display: grid; grid-template-columns: auto minmax(0, 1fr) auto; padding: 0.35em 0; border-bottom: 1px solid var(--rule); }
    .charges tr :is(th, td) { border: 0; padding-block: 0; width: auto !important; }
    .charges tr > :first-child { grid-area: 1 / 1 / 2 / 3; }
    .charges tr > :last-child { grid-area: 1 / 3; }
    .charges thead th:is(:nth-child(2), :nth-child(3)) { position: absolute; clip-path: inset(50%); }
    .charges :is(.count, .each) { text-align: left; color: var(--muted); font-size: 0.9em; grid-row: 2; }
    .charges .count { padding-left: 0; }
    .each div::before { content: "× "; }
    .charges tfoot tr { border: 0; padding: 0.15em 0; }
  }
  @media print {
    .order { font-size: 9.5pt; gap: 0.8em; }
    .order :is(th, td) { padding-block: 0.18em; }
    .charges { break-inside: auto; }
    .printed, .beside, [part="warnings"] { display: none; }
  }
`;
