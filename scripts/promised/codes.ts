// The codes of issues, warnings and reasons, and the ids of lines.
import { readSample, sampleFolders } from "../../tests/frozen/sample.mjs";
import { openBuild } from "../../tests/support/answers/builds.mjs";
import { codesIn } from "../../tests/support/answers/codes.mjs";
import { cases } from "../../tests/support/helpers.mjs";
import { sourcesIn } from "./sources.js";

/** Those that a frozen call or a case produces, and those of `promised` that are at least quoted in the source. */
export function codes(promised: Set<string>): string[] {
  const calls = [...sampleFolders().flatMap(readSample), ...cases];
  const produced: string[] = openBuild(".").answerAll(calls).flatMap(codesIn);
  const source = sourcesIn("core/src") + sourcesIn("pkg-js/src");
  const quoted = [...promised].filter((line) => {
    const word = /^(?:issue|warning|reason|line) (.+)/.exec(line)?.[1];
    return word !== undefined && source.includes(`"${word}"`);
  });
  return [...produced, ...quoted];
}
