import { css } from "lit";

// The field lies over the element's own text, so that the sentence has the same layout before and after it is live.
export const inputStyles = css`
  .figure { position: relative; display: inline-block; min-width: 1ch; white-space: pre; -webkit-text-fill-color: transparent; --accent: var(--gpucost-accent, #2f7fd1); }
  input {
    position: absolute; inset: 0; width: calc(100% + 2px); height: 100%; padding: 0; border: 0; font: inherit; color: inherit; -webkit-text-fill-color: currentColor;
    border-radius: 0.2em; background: color-mix(in srgb, var(--accent) 14%, transparent); text-decoration: underline dotted 2px var(--accent); cursor: ew-resize; touch-action: pan-y;
  }
  input:focus { outline: 2px solid var(--accent); outline-offset: 1px; }
  input[aria-invalid="true"] { outline: 2px solid var(--gpucost-error, #e0483e); }
  #fault:not(:empty) { margin: 0 0.3em; padding-left: 0.4em; border-left: 3px solid var(--gpucost-error, #e0483e); font-size: 0.82em; font-weight: 600; }
`;
