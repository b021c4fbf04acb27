// Where two answers to one call differ.
import { pointerTo } from "../inputs/pointers.mjs";
import { figuresIn, isListOfIssues, isWording, labelOf } from "./promised.mjs";

const isContainer = (value) => value !== null && typeof value === "object";

/** Each difference has a `level` of "promised" or "wording", a `pointer`, and the values `before` and `after`. */
export function differencesBetween({ call }, oldAnswer, newAnswer) {
  if (JSON.stringify(oldAnswer) === JSON.stringify(newAnswer)) return [];
  const found = [];
  const add = (level, pointer, before, after) => found.push({ level, pointer, before, after });

  function compareIssues(pointer, before, after) {
    const unmatched = [...after];
    for (const issue of before) {
      const index = unmatched.findIndex((other) => labelOf(other) === labelOf(issue));
      const [match] = index < 0 ? [] : unmatched.splice(index, 1);
      if (!match) add("promised", `${pointer} lost ${labelOf(issue)}`, issue.message, undefined);
      else if (match.message !== issue.message)
        add("wording", `${pointer} ${issue.code}`, issue.message, match.message);
    }
    for (const issue of unmatched) add("promised", `${pointer} gained ${labelOf(issue)}`, undefined, issue.message);
  }

  function compare(pointer, before, after) {
    if (before === after) return;
    if (isListOfIssues(pointer) && Array.isArray(before) && Array.isArray(after)) compareIssues(pointer, before, after);
    else if (!isContainer(before) || !isContainer(after) || Array.isArray(before) !== Array.isArray(after)) {
      const isReworded = isWording(pointer) && typeof before === typeof after;
      add(isReworded ? "wording" : "promised", pointer, before, after);
    } else if (Array.isArray(before) && before.length !== after.length) {
      add("promised", `${pointer} length`, before.length, after.length);
    } else {
      for (const key of new Set([...Object.keys(before), ...Object.keys(after)]))
        compare(pointerTo(pointer, key), before[key], after[key]);
    }
  }

  const codes = ({ issues }) => [...new Set(issues.map(({ code }) => code))].sort().join(", ");
  if (oldAnswer.issues && !newAnswer.issues)
    add("promised", `no longer refused: ${codes(oldAnswer)}`, oldAnswer.issues);
  else if (newAnswer.issues && !oldAnswer.issues)
    add("promised", `now refused: ${codes(newAnswer)}`, undefined, newAnswer.issues);
  else if (call === "toMarkdown" && !oldAnswer.issues) {
    const [before, after] = [oldAnswer.result, newAnswer.result];
    add(figuresIn(before).join() === figuresIn(after).join() ? "wording" : "promised", "/result", before, after);
  } else compare("", oldAnswer, newAnswer);
  if (!found.length) add("wording", "the order of keys or issues");
  return found;
}
