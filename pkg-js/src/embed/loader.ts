// Fetches each element's script when the reader comes near the element, and fits each gpucost iframe to its content.
import { stillStyles } from "./still-styles.js";

/** The build leaves these addresses as they are, so that a browser or a site's own bundler finds each script beside this one. */
const SCRIPTS: Record<string, () => Promise<unknown>> = {
  "gpucost-compare": () => import("#beside/elements-compare.js"),
  "gpucost-quote": () => import("#beside/elements-quote.js"),
  "gpucost-mix": () => import("#beside/elements.js"),
  "gpucost-serving": () => import("#beside/elements.js"),
  "gpucost-training": () => import("#beside/elements.js"),
};
const WAITING = `:is(${Object.keys(SCRIPTS)}):not(:defined),gpucost-value,gpucost-input`;
/** An element is near when it is within one screen's height of the view. */
const NEAR = "100% 0px";

/** A figure in a sentence needs the script of the widget that it names. */
function load(element: Element): void {
  const widget = document.getElementById(element.getAttribute("for") ?? "") ?? element;
  if (!customElements.get(widget.localName)) SCRIPTS[widget.localName]?.().catch(console.error);
}

function fitFrame({ data, source }: MessageEvent): void {
  if (data?.type !== "gpucost-height" || !(data.height > 0)) return;
  for (const frame of document.querySelectorAll("iframe"))
    if (frame.contentWindow === source) frame.style.height = `${Number(data.height)}px`;
}

export function startLoader(): void {
  // An embed's own style element is missing, or blocked, under a strict content security policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(stillStyles());
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];

  const nearness = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) if (isIntersecting) load(target);
    },
    { rootMargin: NEAR },
  );
  const watch = (): void => {
    // A shared link opens at its widget, wherever on the page that is.
    const linked = new URLSearchParams(location.hash.slice(1)).has("gpucost-at");
    nearness.disconnect();
    for (const element of document.querySelectorAll(WAITING)) linked ? load(element) : nearness.observe(element);
  };
  new MutationObserver(watch).observe(document, { childList: true, subtree: true });
  addEventListener("hashchange", watch);
  addEventListener("message", fitFrame);
  watch();
}
