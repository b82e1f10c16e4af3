// TypeScript's own parser. A move must not misread a scope, and the grammar knows none.
import { createRequire, flushCompileCache } from "node:module";

// Through `require`, because an import would first scan nine megabytes for the names of its exports.
export const ts = createRequire(import.meta.url)("typescript") as typeof import("typescript");
// This process is killed, and so would never write it.
flushCompileCache();
