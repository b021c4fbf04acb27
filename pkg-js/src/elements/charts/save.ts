// Saves a chart's picture from the page.
import { html, nothing, render } from "lit";
import { markup } from "../markup.js";
import { save } from "../page/take-away.js";
import type { View, Viewer } from "../widget.js";
import { FONT, type Picture, pictureOf } from "./picture.js";

/** A PNG file has this many pixels for each of the picture's, so that it stays sharp on a dense screen. */
const DENSITY = 2;

const numbersIn = (text: string | null): number[] => text?.match(/[\d.-]+/g)?.map(Number) ?? [];

/** Paints a picture's shapes. An image element could do it, but a strict content security policy loads none from memory. */
function paint(pen: OffscreenCanvasRenderingContext2D, shape: Element): void {
  const get = (name: string): string | null => shape.getAttribute(name);
  const at = (name: string): number => Number(get(name));
  const [[x = 0, y = 0], outline, kind] = [numbersIn(get("transform")), new Path2D(get("d") ?? ""), shape.localName];
  if (kind === "rect") outline.roundRect(at("x"), 0, at("width"), at("height"), at("rx"));
  if (kind === "circle") outline.arc(at("cx"), at("cy"), at("r"), 0, 2 * Math.PI);
  if (kind === "line") outline.addPath(new Path2D(`M${["x1", "y1", "x2", "y2"].map(at)}`));
  pen.save();
  pen.translate(x, y);
  pen.setLineDash(numbersIn(get("stroke-dasharray")));
  Object.assign(pen, {
    globalAlpha: at("opacity") || 1,
    fillStyle: get("fill"),
    strokeStyle: get("stroke"),
    lineWidth: at("stroke-width") || 1,
    lineCap: get("stroke-linecap") ?? "butt",
    lineJoin: "round",
    font: `${get("font-weight") ?? ""} ${at("font-size")}px ${FONT}`,
    textAlign: get("text-anchor")?.replace("middle", "center") ?? "start",
  });
  if (kind === "text") pen.fillText(shape.textContent ?? "", at("x"), at("y"));
  else pen[get("stroke") ? "stroke" : "fill"](outline);
  for (const inner of shape.children) paint(pen, inner);
  pen.restore();
}

function toPng(picture: View): Promise<Blob> {
  const holder = document.createElement("div");
  render(picture, holder);
  const drawing = holder.firstElementChild as SVGSVGElement;
  const canvas = new OffscreenCanvas(drawing.width.baseVal.value * DENSITY, drawing.height.baseVal.value * DENSITY);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.scale(DENSITY, DENSITY);
  pen.textRendering = "geometricPrecision";
  paint(pen, drawing);
  return canvas.convertToBlob();
}

export async function savePicture(host: Viewer, picture: Picture, kind: "SVG" | "PNG"): Promise<void> {
  const { captions } = host;
  if (!captions) return;
  const view = pictureOf(host, picture, captions);
  const name = `${picture.title.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "chart"}.${kind}`.toLowerCase();
  save(name, kind === "SVG" ? new Blob([markup(view)], { type: "image/svg+xml" }) : await toPng(view));
}

/** An embed's HTML, which has no element, has no buttons. They stand beside the next line, and take no height. */
export function saveButtons(host: Viewer, picture: Picture): View {
  if (!host.shadowRoot) return nothing;
  const button = (kind: "SVG" | "PNG"): View =>
    html`<button type="button" part="button" @click=${() => savePicture(host, picture, kind)}>${host.say("saveAs", { kind })}</button>`;
  return html`<div class="save" part="save">${button("SVG")}${button("PNG")}</div>`;
}
