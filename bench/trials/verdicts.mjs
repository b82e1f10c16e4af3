// Random edits that may well break a package. The errors that the reply calls new must be those that two whole runs of the
// compiler differ by.
import { readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";

/** Each is what to look for in a line, and what to make of it. None adds or removes a line. */
const EDITS = [
	[/\breturn [\w.]+(;?)$/, 'return "text"$1'],
	[/\breturn ([\w.]+\(.*\))(;?)$/, "return [$1]$2"],
	[/\b(self|this)\.(\w+) = /, "$1.$2Other = "],
	[/\b(self|this)\.(\w+) = [\w.]+(;?)$/, '$1.$2 = "text"$3'],
	[/\b(def|function|class|const|interface|type) (\w+)/, "$1 $2Other"],
	[/^export (function|const|class) /, "$1 "],
	[/: (?:number|boolean|string)\b/, ": symbol"],
	[/(:|->) (?:int|bool|str)\b/, "$1 bytes"],
	[/\) -> [\w.]+:$/, "):"],
];

/** A call that edits one line of the file, or nothing if no line suits the edit that was picked. */
export function randomEdit({ subject, file, pick }) {
	const [pattern, replacement] = pick(EDITS);
	const lines = readFileSync(join(subject.root, file), "utf8").split(/\r?\n/);
	const isUnique = (line) => lines.indexOf(line) === lines.lastIndexOf(line);
	const line = pick(lines.filter((each) => pattern.test(each) && isUnique(each)));
	if (!line) return undefined;
	const replaceString = line.replace(pattern, replacement).replaceAll("$", "$$$$");
	const regexQuery = `^${line.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}$`;
	return { call: ["find_replace", { regexQuery, replaceString, files: [file] }], isEdit: true };
}

/** The lines that have more errors of some rule than they had. */
function linesWithNewErrors(root, before, after) {
	const placeOf = ([text]) => {
		const [, file, line] = /^(.*?)[(:](\d+)[,:]/.exec(text);
		return `${relative(root, resolve(root, file))}:${line}`;
	};
	const [old, fresh] = [before, after].map((all) => Map.groupBy(all, (error) => `${placeOf(error)} ${error[1]}`));
	return new Set([...fresh].flatMap(([key, all]) => (all.length > (old.get(key)?.length ?? 0) ? placeOf(all[0]) : [])));
}

/** Says how the reply differs from the compiler, if it does. */
export function wrongVerdict(root, before, after, { newErrors, checked }) {
	if (checked !== "compiler") return `it was checked only as "${checked}"`;
	const expected = linesWithNewErrors(root, before, after);
	const reported = new Set(newErrors.map(({ file, line }) => `${file}:${line}`));
	const missed = [...expected.difference(reported)];
	const invented = [...reported.difference(expected)];
	return missed.length + invented.length > 0
		? `missed: ${missed.join(" ")}; not new: ${invented.join(" ")}`
		: undefined;
}
