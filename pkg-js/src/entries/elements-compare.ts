export type * from "../element-types.js";

// As in elements.ts, nothing that needs a DOM is run without one.
if (typeof document !== "undefined") {
  const elements = {
    "gpucost-value": require("../elements/value.js").ValueElement,
    "gpucost-compare": require("../elements/compare/element.js").CompareElement,
  };
  require("../elements/define.js").defineBeside(elements, import.meta.url, new URL("./compare.wasm", import.meta.url));
} else require("../elements/work/serve.js").serveIfOurs();
