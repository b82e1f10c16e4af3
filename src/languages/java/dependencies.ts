// Outside its package, a file is used only through its public type, which has the file's name.
import { basename, dirname } from "node:path";
import { stemOf } from "../../../system/paths.ts";
import { wordOffsets } from "../../../text/words.ts";
import { wholeFileRules } from "../../changes/dependents/whole-files.ts";

export const dependencies = wholeFileRules({
	hidesBodies: true,
	mayUse(_view, source, path) {
		// A package may have a folder among the sources and one among the tests.
		const mayShareItsPackage = basename(dirname(source.path)) === basename(dirname(path));
		const describesModule = stemOf(path) === "module-info";
		const importsFolder = source.text.includes(`${basename(dirname(path))}.*`) || stemOf(source.path) === "module-info";
		return mayShareItsPackage || describesModule || importsFolder || wordOffsets(source.text, stemOf(path)).length > 0;
	},
});
