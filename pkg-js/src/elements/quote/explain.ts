// Why an order has no quote, in a customer's words. The core's own messages are for developers, and in English.
import type { Issue } from "../../types.js";
import type { Host } from "../widget.js";
import type { Product } from "./products.js";

/** For an issue with what the customer has entered. */
export function explainEntry(host: Host, { path, code, values = {} }: Issue, { hosted, rented }: Product): string {
  const most = hosted?.most ?? rented?.most;
  const share = (value: number): string => host.format.percent(value);
  if (code === "contact-sales" && most) return host.say("tooManyServers", { most: Number(most) });
  if (code === "contact-sales" || code === "beyond-tiers") return host.say("tooMuch");
  if (code === "cannot-host") return host.say("cannotHost");
  if (path === "startDate") return host.say("pastStart");
  if (path === "/nodes") return host.say("enterServers");
  if (path === "/gpus")
    return host.say("enterGpus", { each: Number(rented?.offer.gpus), least: Number(rented?.least) });
  if (path === "/utilization" || path === "/prepay") return host.say("enterShare", { least: share(0), most: share(1) });
  if (path.startsWith("/selections/") && values.chosen)
    return values.most ? host.say("enterAtMost", { most: Number(values.most) }) : host.say("enterWhole");
  const isAmount = /^\/(selections\/|egress|storage|bandwidth)/.test(path);
  return isAmount ? host.say("enterAmount", { example: 10 }) : host.say("cannotQuote");
}
