// The answer: the winner, each option's cost as a bar, and the price to beat.
import { html, nothing } from "lit";
import { at } from "../../../labels.js";
import { tellingPrices } from "../../../prices-to-beat.js";
import type { Comparison, Dec, Issue, OptionResult, PriceToBeat } from "../../../types.js";
import { colour } from "../../charts/chart.js";
import { table } from "../../charts/figure.js";
import { inPlainWords } from "../../messages/plain.js";
import { gpuName } from "../../names.js";
import { isDiscounted, isWinnerUnavailable, leadValues, short, winnerOf } from "../../verdict/headline.js";
import type { View } from "../../widget.js";
import type { Calculator } from "../calculator.js";

export function verdictView({ host, isExample }: Calculator, result: Comparison): View {
  const { cheapest, lead, doubts } = result;
  const ahead = Number(lead?.amount) ? (doubts.length ? "inDoubt" : "firm") : "tie";
  const standing = isWinnerUnavailable(result) ? "impossible" : lead?.against === undefined ? "alone" : ahead;
  const sentences = [
    lead?.against !== undefined && host.say(ahead === "tie" ? "tiesWith" : "saves", leadValues(host, lead)),
    lead?.utilization && host.say("assumedUtilization", { share: host.format.percent(lead.utilization) }),
  ];
  return html`<div class="winner" part="verdict">
    <p class="standing ${standing}">${host.say(`lead.${standing}`)}${isExample ? html`<span class="badge">${host.say("example")}</span>` : nothing}</p>
    <p class="who"><span>${host.withNames(cheapest)}</span> <span class="amount">${short(host, winnerOf(result)?.presentValue)}</span></p>
    <p class="margin">${host.withNames(sentences.filter(Boolean).join(" "))}</p>
  </div>`;
}

/** Stands in for the verdict while an entry is wrong, so that no figure is read that the form does not give. */
export function waitingView({ host }: Calculator, focus: (key: string) => void): View {
  const faulty = [...host.inputs.faults.keys()].flatMap((key) => {
    const { label = "", group } = host.inputs.fields.get(key) ?? {};
    return html`<button type="button" class="link" part="button" @click=${() => focus(key)}>${host.say("correct", { label })}${group ? ` (${group})` : ""}</button>`;
  });
  return html`<div class="winner" part="verdict">
    <p class="standing inDoubt">${host.say("noAnswer")}</p>
    <p class="to-correct">${faulty.slice(0, 3)}</p>
  </div>`;
}

/** What an option's cost does not say: how long a run takes on how many GPUs, its range, and what is signed for. */
export function factsOf({ host }: Calculator, { scenario }: Comparison, option: OptionResult): string[] {
  const { format } = host;
  const { gpus, finish, finishRange, totalRange, committed, perGpuHour, perMillionTokens, index } = option;
  const stated = scenario.options[index];
  const { kind, accelerator } = scenario.workload;
  const own = at(stated?.server ?? stated?.offer, "/accelerator");
  const range = (low: string, high: string): string => host.say("rangeOf", { low, high });
  const [count, isServed] = [format.number(gpus), kind === "inference"];
  const isOnOther = !isServed && own && accelerator && own !== accelerator;
  const term = Number(at(stated, "/plan/months") ?? 0);
  return [
    finish && host.say("runFacts", { gpus: count, time: format.duration(finish) }),
    finishRange && host.say("likely", { range: format.durations(finishRange.low, finishRange.high) }),
    !finish && (isServed || isOnOther) && Number(gpus) > 0 && host.say("gpuCount", { count }),
    isServed && perMillionTokens && host.say("perMillionOutput", { amount: format.rate(perMillionTokens) }),
    !finish && !isServed && perGpuHour && host.say("perGpuHour", { amount: format.rate(perGpuHour) }),
    totalRange &&
      host.say("likelyCash", { range: range(format.compact(totalRange.low), format.compact(totalRange.high)) }),
    Number(committed) > 0 &&
      host.say(term > Number(scenario.months) ? "commitsOver" : "commits", {
        amount: format.compact(committed),
        months: term,
      }),
    isOnOther && host.say("onOtherGpu", { own: gpuName(String(own)), counted: gpuName(accelerator) }),
  ].filter((fact): fact is string => typeof fact === "string" && fact !== "");
}

export function costBars(calculator: Calculator, result: Comparison): View {
  const { host } = calculator;
  const most = Math.max(...result.options.map(({ presentValue }) => Number(presentValue)), 1);
  const bar = (option: OptionResult): View =>
    html`<li class=${colour(result.options.indexOf(option))}>
      <p class="row"><span>${host.withNames(option.name)}</span><strong class="amount">${short(host, option.presentValue)}</strong></p>
      <svg aria-hidden="true"><rect class="fill" width="${Math.max((100 * Number(option.presentValue)) / most, 0.5)}%" height="100%" rx="3"/></svg>
      <p class="note">${factsOf(calculator, result, option).join(" · ")}</p>
    </li>`;
  const ranked = result.options.toSorted((a, b) => Number(a.presentValue) - Number(b.presentValue));
  return html`<ol class="costs figure" part="chart">${ranked.map(bar)}</ol>
    ${isDiscounted(result.scenario) ? html`<p class="note figure">${host.say("smallPrintInCash")}</p>` : nothing}`;
}

/** An option's price of a GPU-hour, written for a GPU or for its node, as the reader has chosen. */
export function rentOf({ host, context }: Calculator, { scenario }: Comparison, name: string, perGpuHour: Dec): string {
  const offer = scenario.options.find((option) => option.name === name)?.offer;
  return host.format.rate(Number(perGpuHour) * (context?.isByNode ? Number(at(offer, "/gpus")) : 1));
}

export function pricesToBeat(calculator: Calculator, result: Comparison): View {
  const { host, context } = calculator;
  const row = ({ name, perGpuHour, quotedPerGpuHour }: PriceToBeat): string[] => [
    host.withNames(name),
    rentOf(calculator, result, name, quotedPerGpuHour),
    perGpuHour === null ? host.say("never") : rentOf(calculator, result, name, perGpuHour),
  ];
  const heading = [
    host.say(context?.isByNode ? "in.node-hour" : "in.gpu-hour"),
    host.say("beatNow"),
    host.say("beatBelow"),
  ];
  const prices = tellingPrices(result);
  return prices.length
    ? html`<div class="block figure" part="price-to-beat">
        <p class="subheading" part="title">${host.say("priceToBeat")}</p>${table([heading, ...prices.map(row)])}
      </div>`
    : nothing;
}

/** Where the workload has its data entered, an option lacks the charge for it, and not the amount. */
export function warningText({ host, resolved }: Calculator, warning: Issue): string {
  const key = { "no-storage": "storage", "no-egress": "egress" }[warning.code] as "storage" | "egress" | undefined;
  if (!key || host.label(`warning.${warning.code}`, "")) return inPlainWords(host, "warning", warning);
  return host.say(Number(resolved?.workload[key]) ? "dataNotCharged" : "dataNotEntered", { data: host.say(key) });
}

/** The cheapest plan meets a deadline at the model's usual speed, and so may miss it. */
export function deadlineRisk({ host }: Calculator, result: Comparison): string[] {
  const [{ deadline, every }, latest] = [result.scenario.workload, winnerOf(result)?.finishRange?.high];
  const isRisked =
    !every && Number(latest) > Number(deadline) && !result.doubts.some(({ code }) => code === "deadline");
  return isRisked ? [host.say("mayBeLate", { time: host.format.duration(latest ?? 0) })] : [];
}
