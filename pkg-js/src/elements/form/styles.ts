import { css } from "lit";

/** For the widgets that have more than sliders: lists, tick boxes, files and small tables. */
export const formStyles = css`
  [part="cloud"] > figure { margin-top: 1em; }
  .fields { display: grid; gap: 0.7em 1.8em; grid-template-columns: repeat(auto-fit, minmax(min(100%, 15em), 1fr)); align-items: start; }
  option { background: Canvas; color: CanvasText; }
  input[type="checkbox"] { width: 1.15em; height: 1.15em; margin: 0; flex: none; }
  textarea { font: 0.92em/1.5 ui-monospace, monospace; resize: vertical; }
  .ticks { display: flex; flex-wrap: wrap; gap: 0.2em 1.3em; }
  legend { padding: 0; margin-bottom: 0.2em; }
  .check { display: flex; gap: 0.45em; align-items: center; min-height: 28px; }
  .drop { border: 1.5px dashed color-mix(in srgb, currentColor 34%, transparent); border-radius: var(--radius); padding: 0.9em; display: grid; gap: 0.35em; }
  .drop label { font-weight: 600; cursor: pointer; text-decoration: underline; text-underline-offset: 0.2em; }
  .drop:has(:focus-visible) { outline: 2px solid var(--accent); }
  .fields > .tick-box, .controls > .tick-box { align-self: center; }
  .facts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(45%, 11.5em), 1fr)); gap: 0.6em 1.2em; margin: 0; }
  dt, small { color: var(--muted); font-size: 0.85em; }
  dd { margin: 0; }
  th.group { padding-top: 0.9em; font-weight: 650; }
  .bill table { font-size: 0.9em; }
  @container (max-width: 420px) { .bill table { font-size: 0.82em; } }
`;
