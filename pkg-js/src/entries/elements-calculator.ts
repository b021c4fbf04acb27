// The calculator, which elements-compare.js loads only for a widget that is `editable`.
export { Calculator } from "../elements/calculator/calculator.js";
export { startWith } from "../elements/work/module.js";
