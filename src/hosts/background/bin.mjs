// Started by `client.ts`, with the private folder, the workspace's root and the agent's folder.
import { load } from "../../../system/load.mjs";

const { serve } = await load(new URL("./server.ts", import.meta.url));
await serve(...process.argv.slice(2), () => process.connected && process.send("listening"));
process.exit();
