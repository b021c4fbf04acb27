// Checks, corrects and records the frozen answers in tests/promises.
import { openBuild } from "../support/answers/builds.mjs";
import { recordSample } from "./record.mjs";
import { brokenPromises, describe, readSample, recordCorrection, sampleFolders } from "./sample.mjs";

const USAGE = `npm run frozen -- COMMAND, where BUILD is a built checkout or the program \`call\` of gpucost-tools

check BUILD           lists the frozen calls that BUILD does not answer as promised
show BUILD ID         prints one call, what is promised for it, and BUILD's whole answer
correct BUILD NAME    records BUILD's answer to each of those calls, as the correction NAME
record BUILD VERSION  freezes a new sample`;

const COMMANDS = {
  check({ answerAll }) {
    const broken = sampleFolders().flatMap((folder) => brokenPromises(folder, answerAll));
    console.log(`${describe(broken)}\n${broken.length} frozen calls differ`.trim());
    process.exitCode = broken.length ? 1 : 0;
  },
  show({ answerAll }, id) {
    const calls = sampleFolders()
      .flatMap(readSample)
      .filter((call) => call.id === id);
    if (!calls.length) throw new Error(`No frozen call is named ${id}.`);
    for (const { answer: promised, ...call } of calls)
      console.log(JSON.stringify({ ...call, promised, answer: answerAll([call])[0] }));
  },
  correct({ answerAll }, name) {
    for (const folder of sampleFolders()) {
      const broken = brokenPromises(folder, answerAll);
      recordCorrection(folder, name, broken);
      console.log(`${describe(broken)}\n${folder}: ${broken.length} calls recorded as "${name}"`.trim());
    }
  },
  record(build, version) {
    console.log(`${recordSample(build, `tests/promises/answers-${version}`)} calls recorded`);
  },
};

const [name, ...args] = process.argv.slice(2);
if (!Object.hasOwn(COMMANDS, name) || args.length !== COMMANDS[name].length) {
  console.error(USAGE);
  process.exit(2);
}
COMMANDS[name](openBuild(args[0]), args[1]);
