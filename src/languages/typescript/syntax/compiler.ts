// TypeScript's own parser. A move must not misread a scope, and the grammar knows none.
import { createRequire, flushCompileCache } from "node:module";

// Through `require`, because an import would first scan nine megabytes for the names of its exports.
const compiler = createRequire(import.meta.url)("typescript") as typeof import("typescript");
// Each of its exports is a getter, and a walk reads several of them for each node.
export const ts = { ...compiler };
// This process is killed, and so would never write it.
flushCompileCache();
