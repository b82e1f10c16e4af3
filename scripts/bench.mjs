// `npm run bench` and `npm run trials`. Further arguments pick measurements, or codebases, by a word of their title.
import { runScript, setUp } from "./setup.mjs";

const [folder, ...words] = process.argv.slice(2);
process.exitCode = runScript(setUp(), `bench/${folder}/main.mjs`, words);
