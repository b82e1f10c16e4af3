// `npm run bench`. Further arguments pick measurements by a word of their title.
import { runScript, setUp } from "./setup.mjs";

process.exitCode = runScript(setUp(), "bench/speed/main.mjs", process.argv.slice(2));
