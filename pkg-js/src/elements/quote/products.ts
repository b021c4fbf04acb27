// What a customer can order: a server to host, or GPUs to rent.
import type { QuoteSetup } from "../../element-types.js";
import type { OfferChoice, OrderChoices, Server, ServerChoice } from "../../types.js";
import { gpuName, serverName } from "../names.js";
import type { Host } from "../widget.js";

/** A product's `key` is what a link holds. */
export type Product = { key: string; name: string } & (
  | { hosted: ServerChoice; stated: string | Server; rented?: undefined }
  | { rented: OfferChoice; hosted?: undefined }
);

export function productsOf(host: Host, setup: QuoteSetup, choices: OrderChoices): Product[] {
  const stated = choices.servers.map(({ server }, index) => setup.servers?.[index] ?? server.id ?? "");
  const ids = stated.map((server, index) =>
    typeof server === "string" ? server : (server.id ?? server.use ?? `server ${index + 1}`),
  );
  const servers = choices.servers.map((hosted, index): Product => {
    const [id = "", position, { gpus, peakPower }] = [ids[index], index + 1, hosted.server];
    const key = ids.indexOf(id) === index ? id : `${id} ${position}`;
    const own = hosted.server.id ? id : host.say("unnamedServer", { position });
    const model =
      serverName(own) === own ? own : host.say("serverWithGpus", { name: serverName(id), count: Number(gpus) });
    const isTwin = ids.indexOf(id) !== ids.lastIndexOf(id);
    const name = isTwin ? host.say("serverTwin", { name: model, power: Number(peakPower ?? 0), position }) : model;
    return { key, name: host.label(`server.${key}`, name), hosted, stated: stated[index] ?? "" };
  });
  const offers = choices.offers.map((rented): Product => {
    const { id = "", instance, accelerator } = rented.offer;
    const isAlone = choices.offers.filter(({ offer }) => offer.accelerator === accelerator).length === 1;
    const name = instance ?? (accelerator && isAlone ? gpuName(accelerator) : id);
    return { key: `offer ${id}`, name: host.label(`offer.${id}`, name), rented };
  });
  return [...servers, ...offers];
}
