// The script of frame.html. It is a classic script with its module inside, as a sandboxed frame has no origin, and so can
// fetch neither a module script nor a file from a host that sends no CORS headers.
import packed from "../../build/compare.wasm";
import { CompareElement } from "../elements/compare/element.js";
import { startWith } from "../elements/work/module.js";
import { compileInlined } from "../inlined.js";

const SETTINGS = ["scenario", "sliders", "locale", "pinned"];
const NO_SCENARIO =
  "This page shows the scenario in its address, and the address has none. Make one with gpucost embed --iframe.";

function show(): void {
  const fragment = new URLSearchParams(location.hash.slice(1));
  document.documentElement.style.colorScheme = fragment.get("theme") === "dark" ? "dark" : "light";
  const widget = Object.assign(document.createElement("gpucost-compare"), { id: "comparison", compact: true });
  for (const [name, value] of fragment) if (SETTINGS.includes(name)) widget.setAttribute(name, value);
  document.querySelector("main")?.replaceChildren(fragment.get("scenario")?.trim() ? widget : NO_SCENARIO);
}

function reportHeight(): void {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  parent.postMessage({ type: "gpucost-height", height }, "*");
}

Object.assign(document.body.style, {
  margin: "0",
  padding: "12px",
  font: "16px system-ui, sans-serif",
  background: "Canvas",
});
startWith(compileInlined(packed), "", false);
customElements.define("gpucost-compare", CompareElement);
show();
addEventListener("hashchange", show);
new ResizeObserver(reportHeight).observe(document.body);
