// Runs a project's own Prettier or ESLint on many texts. For each line of JSON with [{ path, text }], it prints one with the texts.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";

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
		await library.clearConfigCache();
		return async ({ path, text }) => {
			for (const ignorePath of ignoreFilesAbove(path))
				if ((await library.getFileInfo(path, { ignorePath })).ignored) return text;
			return library.format(text, { ...(await library.resolveConfig(path, { editorconfig: true })), filepath: path });
		};
	},
	async ESLint() {
		const ESLint = (await library.loadESLint?.()) ?? library.ESLint;
		const canFilter = ESLint.configType === "flat" && Number.parseInt(ESLint.version, 10) >= 9;
		// Those rules need no types, and the parser would build the whole project's program for them.
		const withoutTypes = {
			languageOptions: { parserOptions: { project: false, projectService: false, programs: null } },
		};
		const only = canFilter && { ruleFilter: isAboutImports, overrideConfig: withoutTypes };
		const eslint = new ESLint({ fix: isAboutImports, ...only });
		return async ({ path, text }) => (await eslint.lintText(text, { filePath: path }))[0]?.output ?? text;
	},
};

// A config or a plugin may print.
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = () => true;
const configFolder = process.cwd();
try {
	for await (const line of createInterface({ input: process.stdin })) {
		process.chdir(configFolder);
		const format = await TOOLS[name]();
		const texts = [];
		for (const file of JSON.parse(line)) texts.push(await format(file));
		// Windows would let nobody move the folder that a process is in.
		process.chdir(root);
		write(`${JSON.stringify(texts)}\n`);
	}
	process.exit(0);
} catch (error) {
	console.error(error.message);
	process.exit(1);
}
