import { runShare } from "./share.ts";

runShare("typescript");
