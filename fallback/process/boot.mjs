import { load } from "../../system/load.mjs";

await load(new URL("./child.ts", import.meta.url));
