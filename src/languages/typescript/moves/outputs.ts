// An import of a moved file's build output comes to name what the next build will write.
import { dirname, resolve } from "node:path";
import { pathFrom, withSlashes } from "../../../../system/paths.ts";
import type { Module } from "../../../refactor/imports/module-system.ts";
import type { Naming, Relocation } from "../../../refactor/move-file/file-moves.ts";
import { outputNamed, specifierOfOutput, stemIn } from "../outputs.ts";
import { packageOf } from "../packages.ts";
import { dotted, SCRIPT } from "../specifiers.ts";

/** The scripts that move within or out of each package that stays, by their stems. */
function movedByPackage({ before, after, moved, map }: Relocation): Map<string, Map<string, string>> {
	return after.memo("moved by package", () => {
		const packages = new Map<string, Map<string, string>>();
		for (const { path } of moved.filter((each) => SCRIPT.test(each.path))) {
			const folder = packageOf(before, path);
			if (folder && map(folder) === folder)
				packages.set(folder, (packages.get(folder) ?? new Map()).set(stemIn(before, folder, path), path));
		}
		return packages;
	});
}

/** Undefined if the specifier names no such output. */
export function outputName(
	relocation: Relocation,
	user: Pick<Module, "source" | "resolved">,
	specifier: string,
): Naming | undefined {
	const { before: view, after, map } = relocation;
	for (const [folder, moved] of movedByPackage(relocation)) {
		for (const output of outputNamed(view, folder, user, specifier)) {
			const stem = stemIn(view, folder, output);
			const path = moved.get(stem) ?? moved.get(`${stem}/index`);
			if (!path) continue;
			const whole = stemIn(view, folder, map(path));
			const fresh = moved.has(stem) ? whole : whole.replace(/\/index$/, "");
			if (fresh === stem && packageOf(after, map(path)) === folder) continue;
			const at = withSlashes(output).lastIndexOf(stem);
			const rebuilt = resolve(output.slice(0, at), fresh + output.slice(at + stem.length));
			const text =
				packageOf(after, map(path)) === folder &&
				specifierOfOutput(after, folder, map(user.source.path), specifier, rebuilt);
			const reason = `it names the build output of ${view.display(path)}, which its package would no longer offer`;
			if (!text) return { text: specifier, problem: { reason, breaks: true } };
			const built = user.resolved.get(specifier);
			const note = `Rebuild the package in ${view.display(folder)}.`;
			return { text, note, assumed: built ? standIn(built, rebuilt) : undefined };
		}
	}
	return undefined;
}

/** Declarations at the new place that pass on those at the old. */
function standIn(built: string, rebuilt: string) {
	const kind = SCRIPT.exec(built)?.[2] ?? "";
	const path = `${rebuilt.replace(SCRIPT, "")}.d.${kind}ts`;
	const old = JSON.stringify(dotted(pathFrom(dirname(path), built.replace(SCRIPT, `.${kind}js`))));
	return { path, text: `\nexport * from ${old};\nexport { default } from ${old};\n` };
}
