// How TypeScript and JavaScript spell imports and exports.

import type { Import } from "../../../fallback/syntax/modules/facts.ts";
import type { Entry, Module, ModuleSystem, NewImport } from "../../refactor/imports/module-system.ts";
import { ask as askAboutComponent } from "../components/parser.ts";
import { isComponent } from "../components/syntax/markup.ts";
import { effects } from "./effects.ts";
import { mayName } from "./importers.ts";
import { importsOutputOf } from "./outputs.ts";
import { isPackageOf } from "./packages.ts";
import { ask } from "./parser.ts";
import { resolveAll } from "./resolve.ts";
import { clues, isEntryPoint, relocated, SCRIPT, specifierFor } from "./specifiers.ts";

function styleOf(styles: readonly Module[]) {
	const samples = styles.flatMap(({ source, facts }) =>
		[...facts.imports, ...facts.exports]
			.filter(({ isExpression }) => !isExpression)
			.map(({ start, end }) => source.text.slice(start, end)),
	);
	const code = styles.map(({ source }) => source.text).find((text) => text.trim() !== "") ?? ";";
	const braced = samples.find((text) => /\{.*\}/.test(text));
	return {
		quote: /["']/.exec(samples.find((text) => /["']/.test(text)) ?? code)?.[0] ?? '"',
		end: (samples[0] === undefined ? /;\s*$/m.test(code) : samples[0].endsWith(";")) ? ";" : "",
		pad: braced === undefined || /\{ /.test(braced) ? " " : "",
	};
}

const listEntry = ({ imported, local }: Entry, form: Import["form"]) => {
	if (imported === local) return local;
	return form === "require"
		? `${imported}: ${local}`
		: form === "commonjs"
			? `${local}: ${imported}`
			: `${imported} as ${local}`;
};

const statement = (newImport: NewImport, styles: readonly Module[]): string =>
	(newImport.suppression && !newImport.sharesLine ? `${newImport.suppression}\n` : "") +
	bareStatement(newImport, styles);

function bareStatement({ form, module, entries, isStar, manner }: NewImport, styles: readonly Module[]): string {
	const { quote, end, pad } = styleOf(styles);
	const specifier = quote + module + quote;
	const [first] = entries;
	if (form === "default") return `export default ${first?.imported}${end}`;
	if (form === "assignment")
		return entries.map(({ imported, local }) => `exports.${local} = ${imported}${end}`).join("\n");
	const isAllTypes = entries.length > 0 && entries.every(({ isType }) => isType);
	const whole = entries.find(({ imported }) => imported === "*");
	const unbraced = form === "import" ? entries.find(({ imported }) => imported === "default") : undefined;
	const listed = entries.filter((entry) => entry !== whole && entry !== unbraced);
	const braces = `{${pad}${listed.map((entry) => (entry.isType && !isAllTypes ? "type " : "") + listEntry(entry, form)).join(", ")}${pad}}`;
	if (form === "commonjs") return `module.exports = ${braces}${end}`;
	if (form === "require") return `${first ? `const ${whole?.local ?? braces} = ` : ""}require(${specifier})${end}`;
	if (whole && manner?.isAssigned)
		return `import${isAllTypes ? " type" : ""} ${whole.local} = require(${specifier})${end}`;
	const origin = manner?.attributes ? `${specifier} ${manner.attributes}` : specifier;
	if (form === "import" && !first) return `import ${origin}${end}`;
	const clause = [unbraced?.local, whole && `* as ${whole.local}`, listed.length > 0 && braces, isStar && "*"]
		.filter(Boolean)
		.join(", ");
	return `${form}${isAllTypes ? " type" : ""} ${clause || "{}"}${module === "" ? "" : ` from ${origin}`}${end}`;
}

const isCommonJs = ({ source: { path }, facts: { format } }: Module) =>
	path.endsWith(".cjs") ? format !== "esm" : format === "commonjs" && /\.jsx?$/.test(path);

export const modules: ModuleSystem = {
	effects,
	isModulePath: (path) => SCRIPT.test(path),
	keepsUnusedImports: async (view, { path }) => /\.[cm]?jsx?$/.test(path) || ask(view, "keepsUnusedImports", path),
	facts: (view, { path, text }) =>
		isComponent(path) ? askAboutComponent(view, "facts", path, text) : ask(view, "facts", path, text),
	specifiersOf: ({ module }) => [module],
	resolve: resolveAll,
	receiver: ({ module }, { imported }, members) => (imported === "*" && members.length === 0 ? module : undefined),
	wholeImport: (module, { entry: { form, isType, manner } }, local) => ({
		newImport: { form, module, manner, entries: [{ imported: "*", local, isType }] },
		receiver: local,
	}),
	parentsOf: () => [],
	specifierFor,
	relocated: (_view, specifier, from, to) => relocated(specifier, from, to),
	clues,
	mayName,
	isEntryPoint,
	isPackageOf,
	importsOutputOf,
	scaffolding: () => [],
	importForm: (module) => (isCommonJs(module) ? "require" : "import"),
	isLibrary: ({ resolved }, { module }) =>
		!module.startsWith(".") && (resolved.get(module)?.includes("node_modules") ?? true),
	standsAlone: ({ imported }, form) => form === "import" && imported === "default",
	declarator: (target, value) => `, ${typeof target === "string" ? target : `{ ${target.join(", ")} }`} = ${value}`,
	statement,
	entry(entry, into) {
		if (!into.list || entry.imported === "*" || (into.isType && !entry.isType)) return undefined;
		if (modules.standsAlone?.(entry, into.form)) return undefined;
		return (entry.isType && !into.isType ? "type " : "") + listEntry(entry, into.form);
	},
};
