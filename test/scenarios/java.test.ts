import { runShare } from "./share.ts";

runShare("java");
