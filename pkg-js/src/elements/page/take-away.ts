import { html } from "lit";
import type { Host, View } from "../widget.js";

const TYPES = { csv: "text/csv", json: "application/json", md: "text/markdown" };

export function button(text: string, action: () => void, isDisabled = false): View {
  return html`<button type="button" part="button" ?disabled=${isDisabled} @click=${action}>${text}</button>`;
}

/** Figures that are out of date are not handed out. */
export function download(host: Host, kind: string, name: `${string}.${keyof typeof TYPES}`, write: () => string): View {
  const type = TYPES[name.split(".").at(-1) as keyof typeof TYPES];
  // Without the byte order mark, Excel reads a CSV file in the wrong encoding.
  const action = (): void => save(name, new Blob([type === TYPES.csv ? "\ufeff" : "", write()], { type }));
  return button(host.say("download", { kind }), action, !host.isCurrent);
}

export function print(host: Host): View {
  return button(host.say("print"), () => window.print(), !host.isCurrent);
}

export function save(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** False where the page may not use the clipboard. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
