import { runShare } from "./share.ts";

runShare("native");
