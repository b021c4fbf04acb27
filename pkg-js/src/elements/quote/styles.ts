import { css } from "lit";

export const quoteStyles = css`
  :host(:disabled) .controls { opacity: 0.6; }
  .particulars { padding-top: 0.7em; border-top: 1px solid var(--rule); font-weight: 650; }
  .contact { margin-top: 0.6em; font-size: 0.88em; }
  .order { table-layout: fixed; font-size: 0.9em; }
  .order > * > tr > td { padding: 0; border: 0; text-align: left; white-space: normal; }
  .letterhead { flex-wrap: wrap; gap: 0 1em; margin-bottom: 1em; border-bottom: 2px solid; }
  .letterhead .heading { font-size: 1.35em; }
  .sheet { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1.2em; }
  .parties, .signatures { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 2em; }
  .parties dl { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.4em; align-content: start; margin: 0; }
  .order dd { overflow-wrap: anywhere; }
  .to-fill { height: 1.45em; border-bottom: 1px solid var(--rule); }
  small { display: block; }
  .charges :is(th, td) { vertical-align: top; }
  .charges th[scope="col"]:not(:first-child) { width: 19%; }
  .sheet thead th:first-child { color: inherit; font-weight: 650; font-size: 1em; }
  .sheet thead th { vertical-align: bottom; color: inherit; border-bottom-color: currentColor; }
  .sums :is(th, td) { border: 0; padding-block: 0.3em 0; }
  .charges .sums th { text-align: right; }
  .sums tr:last-child :is(th, td) { font-weight: 650; }
  .terms { padding-left: 1.2em; }
  .signatures { display: none; }
  .digest { font-family: ui-monospace, monospace; font-size: 0.92em; overflow-wrap: anywhere; }
  .beside:not(:has(*)) { display: none; }
  .beside table { margin-top: 0.5em; font-size: 0.9em; }
  .with-parts tbody tr:nth-child(-n + 2) :is(th, td) { color: var(--muted); }
  .with-parts tbody tr:nth-child(-n + 2) th { padding-left: 1em; }

  /* A row becomes two lines: the item and its amount, and under them its quantity and unit price. */
  @container (max-width: 600px) {
    .charges tr { display: grid; grid-template-columns: auto minmax(0, 1fr) auto; padding: 0.35em 0; border-bottom: 1px solid var(--rule); }
    .charges tr :is(th, td) { border: 0; padding-block: 0; width: auto !important; }
    .charges tr > :first-child { grid-area: 1 / 1 / 2 / 3; }
    .charges tr > :last-child { grid-area: 1 / 3; }
    .charges thead th:is(:nth-child(2), :nth-child(3)) { position: absolute; clip-path: inset(50%); }
    .charges :is(.count, .each) { text-align: left; color: var(--muted); font-size: 0.9em; grid-row: 2; }
    .charges .count { padding-left: 0; }
    .each div::before { content: "× "; }
    .charges .sums tr { border: 0; padding: 0.15em 0; }
  }
  @media print {
    header, .contact, .printed, .beside { display: none; }
    .figures { display: block; margin: 0; }
    .order { font-size: 8.6pt; line-height: 1.24; break-inside: auto; }
    .letterhead { margin-bottom: 0.7em; }
    .sheet { display: block; }
    .sheet > * + * { margin-top: 0.9em; }
    .sheet table :is(th, td) { padding-block: 0.16em; }
    .facts { grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 0.35em 1.2em; }
    small { display: inline; }
    .charges { break-inside: auto; }
    .sums, .closing, .sheet tr { break-inside: avoid; }
    .signatures { display: grid; margin-top: 1em; }
    .signatures p { margin-top: 2.3em; border-top: 1px solid; font-size: 0.85em; }
  }
`;
