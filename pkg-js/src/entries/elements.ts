export type * from "../element-types.js";
export * from "./index.js";

// The bundler inlines this, and runs it only here. So the module can be imported on a server, which has no DOM.
if (typeof document !== "undefined")
  require("../elements/define.js").defineWhole(require("../elements/all.js").ELEMENTS, import.meta.url ?? "");
else require("../elements/work/serve.js").serveIfOurs();
