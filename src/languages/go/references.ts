// What each free name of a file means. Go's scopes say so without types, also in files that no server builds.

import { serverFor } from "../../code/server-start.ts";
import type { Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { isExported } from "./names.ts";
import { fileOf, type GoFile, importedNames, namesOf, packageAt, packageOf } from "./packages.ts";
import type { ImportSpec } from "./syntax/facts.ts";
import type { FreeName } from "./syntax/scopes.ts";

/** A use of a package's top-level name, with its qualifier if it has one. */
export interface Reference extends Place {
	file: GoFile;
	name: string;
	written: FreeName;
	/** Undefined for a name of the file's own package. */
	via?: ImportSpec | undefined;
}

/** `predeclared` are the names that neither the package nor an import gives. */
export function referencesIn(view: View, file: GoFile): Promise<{ references: Reference[]; predeclared: FreeName[] }> {
	return view.memo(`go references ${file.source.path}`, async () => {
		const { declared } = await packageOf(view, file);
		const imported = await importedNames(view, file);
		const dots = file.imports.filter(({ alias }) => alias === ".");
		const offering = await Promise.all(dots.map(({ path }) => packageAt(view, path)));
		const references: Reference[] = [];
		const predeclared: FreeName[] = [];
		for (const written of file.free) {
			const { start, end, text, member, mayBeField } = written;
			const common = { file, source: file.source, start, end, name: text, written };
			const dot =
				dots[offering.findIndex((each) => each?.declared.has(text))] ??
				(mayBeField ? undefined : dots[offering.indexOf(undefined)]);
			if (member && imported.has(text))
				references.push({ ...common, end: member.end, name: member.text, via: imported.get(text) });
			else if (declared.has(text)) references.push(common);
			else if (dot && isExported(text)) references.push({ ...common, via: dot });
			else if (!mayBeField) predeclared.push(written);
		}
		return { references, predeclared };
	});
}

export async function definitionOf(view: View, place: Place): Promise<Place | undefined> {
	return (await (await serverFor(view, place.source))?.definitions(place))?.places[0];
}

/** Whether a key in a literal is a field, and so only looks like a top-level name. */
export async function isField(view: View, reference: Reference): Promise<boolean> {
	if (!reference.written.mayBeField) return false;
	const place = await definitionOf(view, reference);
	const { declarations = [] } = place ? await fileOf(view, place.source) : {};
	return !declarations.some(
		(each) => namesOf(each).length > 0 && each.names.some(({ start }) => start === place?.start),
	);
}
