// Lets a language run its own code in the parser's process, where the syntax trees are.
import type { View } from "./view.ts";

type Functions<Module> = {
	[Name in keyof Module]: Module[Name] extends (...inputs: never[]) => unknown ? Module[Name] : never;
};

/**
 * Returns a function that calls an export of the module at `url`, which only the parser's process loads.
 * Its inputs and its result pass as JSON.
 */
export function parserFor<Module>(url: URL, timeoutMs?: number) {
	return <Name extends keyof Module & string>(view: View, name: Name, ...inputs: Parameters<Functions<Module>[Name]>) =>
		view.workspace.analyzer.request("callExport", [url.href, name, inputs], {
			signal: view.signal,
			timeoutMs,
		}) as Promise<Awaited<ReturnType<Functions<Module>[Name]>>>;
}
