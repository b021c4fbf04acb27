import type { CatalogEntry } from "gpucost";
import { page, table } from "./text.js";

function figure(entry: CatalogEntry): string {
  switch (entry.section) {
    case "offers":
      return `${entry.gpus} × ${entry.accelerator ?? "GPU"}, ${entry.hourly ? `${entry.hourly} an hour` : "not on demand"}`;
    case "servers":
      return `${entry.gpus} × ${entry.accelerator ?? "GPU"}, ${entry.price ?? "no price"}`;
    case "tariffs":
      return `${entry.amount ?? entry.share ?? "tiers"} ${entry.of ? `of ${entry.of}` : `per ${entry.per}`}`;
    case "facilities":
      return entry.name ?? "";
    case "accelerators":
      return entry.tflops ? `${entry.tflops} TFLOPS` : "";
    case "models":
      return `${Number(entry.parameters).toLocaleString("en-US")} parameters`;
    case "inference":
      return `${entry.rates.length} rates`;
  }
}

export function showCatalog(entries: CatalogEntry[]): string {
  const sections = [...new Set(entries.map((entry) => entry.section))];
  const rows = (section: string): string[][] =>
    entries.filter((entry) => entry.section === section).map((entry) => [entry.id, figure(entry), entry.asOf ?? "undated", entry.grade ?? ""]);
  return page(...sections.map((section) => table([[section, "USD unless stated", "As of", "Grade"], ...rows(section)], 4))) || "Nothing matches.";
}
