// The quote's messages in each language that it ships with, for a page's `labels` and as the start of a translation.
export { de } from "../messages/de.js";
export { en, type QuoteMessages } from "../messages/en.js";
