// The imports of one module, mended for files that move: itself, what it imports, or both.
import type { Binding, Import } from "../../../fallback/modules/facts.ts";
import type { Splice } from "../../../text/splices.ts";
import { wordOffsets } from "../../../text/words.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { createSource } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { ImportEdits } from "../imports/import-edits.ts";
import type { Module, Speller } from "../imports/speller.ts";

export interface Relocation {
	before: View;
	/** With the files at their new paths. */
	after: View;
	/** The path that a file will have. */
	map(path: string): string;
}

export async function mendImports(
	{ before, after, map }: Relocation,
	speller: Speller,
	module: Module,
): Promise<{ splices: Splice[]; gaps: Gap[] }> {
	const { source, facts, resolved } = module;
	const here = map(source.path);
	const edits = new ImportEdits(speller, module, module);
	const gaps: Gap[] = [];
	const leadsTo = async (view: View, from: string, specifier: string) =>
		(await speller.resolve(view, from, [specifier]))[0];

	/** What a specifier has to become; undefined if there is no way to say it. */
	const respell = async (specifier: string): Promise<string | undefined> => {
		const path = resolved.get(specifier) ?? (await leadsTo(before, source.path, specifier));
		if (path !== undefined && (await leadsTo(after, here, specifier)) === map(path)) return specifier;
		if (path === undefined || map(path) === path) return speller.relocated(after, specifier, source.path, here);
		const alone: Module = {
			source: createSource(here, source.text, source.encoding, true),
			facts,
			resolved: new Map([[specifier, path]]),
		};
		return speller.specifierFor(after, alone, map(path), { specifier, path });
	};

	for (const entry of facts.imports) {
		const parent = await respell(entry.module);
		if (parent === undefined) {
			gaps.push(gapAt({ source, ...entry.specifier }, "it cannot name the file at its new place", true));
			continue;
		}
		let kept = entry.bindings.length === 0;
		for (const binding of entry.bindings) {
			const stays = !speller.exportsEverything || (await mendModuleBinding(entry, binding, parent));
			kept ||= stays;
		}
		if (kept && parent !== entry.module) edits.splice({ ...entry.specifier, text: parent });
	}
	return { splices: edits.render().splices, gaps };

	/** Where a name may be a module, or lead to one by its members. False if the binding left its statement. */
	async function mendModuleBinding(entry: Import, binding: Binding, parent: string): Promise<boolean> {
		const mended = { ...entry, module: parent };
		const own = speller.receiver(entry, binding, []) as string;
		const isWhole = binding.imported === "*";
		const wanted = !isWhole && resolved.has(own) ? await respell(own) : undefined;
		const leaves =
			wanted !== undefined &&
			(await leadsTo(after, here, speller.receiver(mended, binding, []) as string)) !==
				map(resolved.get(own) as string);
		let local = binding.local;
		if (leaves) {
			const name = /\w+$/.exec(wanted)?.[0] ?? local;
			const isFree =
				binding.local === binding.imported &&
				(name === local || wordOffsets(source.text, name).length === 0) &&
				!facts.publicNames?.includes(local);
			const { wanted: statement, receiver } = speller.wholeImport(wanted, { entry, binding }, isFree ? name : local);
			edits.remove(binding);
			edits.add(statement, { beside: entry });
			local = receiver;
		}

		for (const { path, start, ends } of binding.accesses ?? []) {
			// The deepest member that is still a module.
			let [depth, specifier] = [path.length, ""];
			for (; depth >= 0; depth--) {
				specifier = speller.receiver(entry, binding, path.slice(0, depth)) as string;
				if (await leadsTo(before, source.path, specifier)) break;
			}
			const isRooted = isWhole && binding.local === entry.module.split(".")[0];
			const fresh = depth > 0 || (depth === 0 && isRooted) ? await respell(specifier) : undefined;
			const reached = isRooted ? specifier : speller.receiver(mended, binding, path.slice(0, depth));
			const isStillRight =
				fresh === undefined ||
				(!leaves && (await leadsTo(after, here, reached as string)) === (await leadsTo(after, here, fresh)));
			if (isStillRight) {
				if (local !== binding.local) edits.splice({ start, end: ends[0] as number, text: local });
				// `import a.b` also bound `a`, which `import c.b` does not.
				const losesRoot = isRooted && parent.split(".")[0] !== binding.local && depth >= 0;
				if (losesRoot) edits.add({ form: "import", module: specifier, entries: [] }, { beside: entry });
				continue;
			}
			const name = fresh.startsWith(".")
				? ((await speller.specifierFor(
						after,
						{ ...module, resolved: new Map() },
						(await leadsTo(after, here, fresh)) as string,
						undefined,
					)) ?? fresh)
				: fresh;
			edits.splice({ start, end: ends[depth] as number, text: name });
			const isImported = await Promise.all(
				facts.imports
					.filter(
						(other) => other.bindings[0]?.imported === "*" && other.bindings[0].local === other.module.split(".")[0],
					)
					.map((other) => respell(other.module)),
			);
			if (!isImported.some((other) => `${other}.`.startsWith(`${name}.`)))
				edits.add({ form: "import", module: name, entries: [] }, { beside: entry });
		}
		return !leaves;
	}
}
