export { renderChart } from "../embed/chart.js";
export { renderEmbed } from "../embed/html.js";
export { renderIframe } from "../embed/iframe.js";
export type { ChartOptions, EmbedOptions, IframeOptions, LiveOptions, PublishOptions } from "../embed/options.js";
export { CostError } from "../error.js";
