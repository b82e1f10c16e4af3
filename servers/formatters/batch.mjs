// Runs a project's own Prettier or ESLint on many texts. It reads [{ path, text }] as JSON, and prints the texts as JSON.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";

const [name, manifest, root] = process.argv.slice(2);
const library = createRequire(manifest)(name.toLowerCase());
const isAboutImports = ({ ruleId }) =>
	/import.*\/(order|first|imports|exports)$|sort-(named-)?(im|ex)ports$|consistent-type-imports$/.test(ruleId ?? "");

/** Prettier reads the one in the folder that it is started in, which may be any up to the root. */
function ignoreFilesAbove(path) {
	const folder = dirname(path);
	return [join(folder, ".prettierignore"), ...(folder.length > root.length ? ignoreFilesAbove(folder) : [])];
}

const TOOLS = {
	async Prettier() {
		return async ({ path, text }) => {
			for (const ignorePath of ignoreFilesAbove(path))
				if ((await library.getFileInfo(path, { ignorePath })).ignored) return text;
			return library.format(text, { ...(await library.resolveConfig(path, { editorconfig: true })), filepath: path });
		};
	},
	async ESLint() {
		const ESLint = (await library.loadESLint?.()) ?? library.ESLint;
		const canFilter = ESLint.configType === "flat" && Number.parseInt(ESLint.version, 10) >= 9;
		const eslint = new ESLint({ fix: isAboutImports, ...(canFilter && { ruleFilter: isAboutImports }) });
		return async ({ path, text }) => (await eslint.lintText(text, { filePath: path }))[0]?.output ?? text;
	},
};

// A config or a plugin may print.
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = () => true;
try {
	const format = await TOOLS[name]();
	const texts = [];
	for (const file of await json(process.stdin)) texts.push(await format(file));
	write(JSON.stringify(texts), () => process.exit(0));
} catch (error) {
	console.error(error.message);
	process.exit(1);
}
