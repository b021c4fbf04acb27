// The stable words in an answer, as tests/promises/api.txt lists them.
import { placesIn } from "../inputs/pointers.mjs";

const KINDS = { issues: "issue", differences: "issue", warnings: "warning", reasons: "reason" };

/** As `warning no-power` and `line charges/*`. A prefix of a line's id is listed apart from the rest. */
export function codesIn(answer) {
  return placesIn(answer).flatMap(({ pointer, key, value }) => {
    const list = pointer.split("/").at(-3);
    if (key === "code" && list in KINDS) return [`${KINDS[list]} ${value}`];
    if (key !== "id" || list !== "lines") return [];
    const [, prefix, id] = /^(parts\/\*\/|bridge\/)?(.*)/.exec(value.replace(/\d+/g, "*"));
    return [...(prefix ? [`line ${prefix}`] : []), `line ${id}`];
  });
}
