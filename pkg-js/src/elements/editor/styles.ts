import { css } from "lit";

export const editorStyles = css`
  .controls:has(.editor) { background: none; padding: 0; }
  .editor { display: grid; gap: 0.7em; }
  .card { background: var(--tint); border-radius: var(--radius); padding: 0.8em 1.1em 0.5em; }
  .card > .row { align-items: center; flex-wrap: wrap; gap: 0.2em 1em; margin-bottom: 0.5em; }
  .card .heading { margin: 0; font-size: 1.08em; }
  .card .sum { display: flex; align-items: center; gap: 0.9em; margin-left: auto; }
  .card .sum button { font-size: 0.88em; padding: 0.2em 0.65em; }
  .fields { display: grid; gap: 0.7em 1.3em; grid-template-columns: repeat(auto-fill, minmax(min(100%, 13.5em), 1fr)); align-items: start; }
  .more { margin-top: 0.3em; }
  .more > .fields { margin: 0.3em 0 0.6em; }
  .charge { grid-template-columns: repeat(auto-fill, minmax(min(100%, 11em), 1fr)); }
  .charge > button { align-self: start; justify-self: start; }
  .charge > .field ~ button { margin-top: 1.7em; }
  .adding { display: flex; flex-wrap: wrap; gap: 0.5em; }
  .json > summary { color: var(--muted); }
  .embed { display: grid; gap: 0.4em; justify-items: start; margin-top: 1em; font-size: 0.88em; }
  .shortlist table { font-size: 0.88em; }
  .shortlist button { padding: 0.1em 0.7em; }
  @media print { .embed, .shortlist button { display: none; } }
`;
