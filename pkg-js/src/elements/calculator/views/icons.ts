import { html } from "lit";
import type { View } from "../../widget.js";

const PATHS = {
  undo: "M6 3 2.5 6.5 6 10M3 6.5h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "m10 3 3.5 3.5L10 10m3-3.5H6.5a3.5 3.5 0 0 0 0 7H9",
  close: "m4 4 8 8m0-8-8 8",
  add: "M8 3v10M3 8h10",
  search: "M11 7a4 4 0 1 1-8 0 4 4 0 0 1 8 0m-1 3 3.5 3.5",
  share: "M8 10V2M5 5l3-3 3 3M3 9v4.5h10V9",
};

export const icon = (name: keyof typeof PATHS): View =>
  html`<svg class="icon" aria-hidden="true" viewBox="0 0 16 16"><path d=${PATHS[name]}/></svg>`;
