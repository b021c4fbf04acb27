export type * from "../element-types.js";
export * from "./index.js";

// The bundler inlines this, and runs it only here. So the module can be imported on a server, which has no DOM.
if (typeof document !== "undefined") require("../elements/define.js").defineElements();
