// Pi names an extension after the folder of its entry point.
export { default } from "./src/index.ts";
