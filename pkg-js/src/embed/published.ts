// What an embed publishes: a scenario, its sliders, and the result that the live widget will start with.
import { compare, describeInputs, resolve } from "../api.js";
import type { Slider } from "../element-types.js";
import { usualSliders, withTariffs } from "../elements/compare/usual.js";
import { inputsFor, parseSliders, Sliders } from "../elements/form/sliders.js";
import { toJson } from "../elements/page/settings.js";
import { today } from "../elements/verdict/sources.js";
import { refuse } from "../error.js";
import type { Comparison, Scenario } from "../types.js";
import type { LiveOptions } from "./options.js";

export const USUAL_LOCALE = "en-US";

export interface Published {
  /** The scenario that the page holds, as JSON. */
  json: string;
  /** The attributes of `<gpucost-compare>` that go with it. */
  settings: { locale: string; sliders?: string; pinned?: string };
  sliders: Sliders;
  result: Comparison;
}

export function publish(stated: Scenario, { catalog, locale = USUAL_LOCALE, ...options }: LiveOptions): Published {
  const isPinned = options.prices !== "current";
  if (catalog && !isPinned)
    refuse("/prices", "not-applicable", "current prices would publish your whole catalog; pin the prices");
  const given = typeof options.sliders === "string" ? parseSliders(options.sliders) : options.sliders;
  const named = given?.map((slider): Slider => (typeof slider === "string" ? { path: slider } : slider));
  const paths = named?.map(({ path }) => path) ?? [];
  const resolved = resolve(withTariffs(stated, paths, { catalog }), { catalog });
  const shown = named ?? usualSliders(resolved, {});
  const described = describeInputs(resolved, inputsFor(shown), { catalog });
  for (const { path, message } of described.unknown) refuse("/sliders", "invalid-value", `${path}: ${message}`);
  const arePlain = named?.every((slider) => Object.keys(slider).length === 1 && !/\s/.test(slider.path));
  return {
    json: toJson(isPinned ? resolved : stated),
    settings: {
      locale,
      sliders: arePlain ? paths.join(" ") : JSON.stringify(named),
      pinned: isPinned ? today() : undefined,
    },
    sliders: new Sliders(shown, described),
    result: compare(described.scenario, { catalog }),
  };
}
