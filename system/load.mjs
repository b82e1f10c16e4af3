// Loads our TypeScript without Pi. Node does not strip types under node_modules, and its stripper is slow to load, so
// this strips them itself and keeps the result inside the package, where it is as trustworthy as the source.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import module from "node:module";
import { fileURLToPath } from "node:url";

const root = new URL("../", import.meta.url);
const cache = new URL("node_modules/.cache/pi-refactor/", root);

// TypeScript's parser then loads in a third of the time.
module.enableCompileCache?.(fileURLToPath(new URL("compiled", cache)));

function withoutTypes(url) {
	const source = readFileSync(new URL(url), "utf8");
	const entry = new URL(url.slice(root.href.length).replaceAll("/", "+"), cache);
	try {
		const [cachedSource, code] = JSON.parse(readFileSync(entry, "utf8"));
		if (cachedSource === source) return code;
	} catch {
		// Not cached yet.
	}
	const code = module.stripTypeScriptTypes(source);
	try {
		const draft = new URL(`${entry.href}.${process.pid}`);
		mkdirSync(cache, { recursive: true });
		writeFileSync(draft, JSON.stringify([source, code]));
		renameSync(draft, entry);
	} catch {
		// A read-only installation only starts more slowly.
	}
	return code;
}

/** Our imports of our own files give the whole path, so Node need not look for a package or a link on the way. */
function resolve(specifier, context, next) {
	const isOwn = specifier.startsWith(".") && specifier.endsWith(".ts") && context.parentURL?.startsWith(root.href);
	if (!isOwn) return next(specifier, context);
	return { url: new URL(specifier, context.parentURL).href, format: "module", shortCircuit: true };
}

export async function load(entry) {
	if (!module.registerHooks || !module.stripTypeScriptTypes) {
		const { createJiti } = await import("jiti");
		return createJiti(import.meta.url).import(entry.href);
	}
	module.registerHooks({
		resolve,
		load: (url, context, next) =>
			url.startsWith(root.href) && url.endsWith(".ts")
				? { format: "module", source: withoutTypes(url), shortCircuit: true }
				: next(url, context),
	});
	return import(entry.href);
}
