export type * from "../element-types.js";

// As in elements.ts, nothing that needs a DOM is run without one.
if (typeof document !== "undefined") {
  const { defineBeside } = require("../elements/define.js");
  const elements = {
    "gpucost-value": require("../elements/value.js").ValueElement,
    "gpucost-input": require("../elements/input.js").InputElement,
    "gpucost-quote": require("../elements/quote/element.js").QuoteElement,
  };
  defineBeside(elements, import.meta.url, new URL("./quote.wasm", import.meta.url));
} else require("../elements/work/serve.js").serveIfOurs();
