// Preloaded into a server that runs on Node, which then starts sooner from the second time on.
const { enableCompileCache, flushCompileCache } = require("node:module");
const { join } = require("node:path");

enableCompileCache?.(join(__dirname, "../node_modules/.cache/pi-refactor/compiled"));
// A server is killed, and so would never write it.
setImmediate(() => flushCompileCache?.());
