import { runShare } from "./share.ts";

runShare("python");
