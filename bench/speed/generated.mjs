// Projects of any size that have the same declarations in each language: a function `tax`, and a type `Cart` with a field `name`.
// Each other file declares a namesake of that field, and every tenth calls the function.
import { workspace } from "../downloads.mjs";

const FILLERS = 30;
const range = (length) => Array.from({ length }, (_, index) => index);
const fillers = (write) => range(FILLERS).map(write).join("\n");

const LANGUAGES = {
	typescript: {
		settings: (packages) => ({
			"package.json": { private: true, type: "module" },
			...Object.fromEntries(
				["core", ...packages].map((name) => [
					`${name}/tsconfig.json`,
					{ compilerOptions: { strict: true, module: "nodenext", lib: ["es2022"], types: [], noEmit: true } },
				]),
			),
		}),
		core: [
			"core/tax.ts",
			"export class Cart {\n\tname = 'cart';\n}\n\nexport function tax(net: number): number {\n\tconst rate = 2;\n\tconst due = net * rate;\n\treturn due + 1;\n}\n",
		],
		file: (name, n, uses) => [
			`${name}/part${n}.ts`,
			`${uses ? 'import { tax } from "../core/tax.js";\n\nexport const due = tax(1);\n' : ""}export class Row${n} {\n\tname = 'row';\n}\n${fillers((k) => `export function step${k}(n: number): number {\n\treturn n + ${k};\n}`)}\n`,
		],
	},
	go: {
		settings: () => ({ "go.mod": "module shop\n\ngo 1.21\n" }),
		core: [
			"core/tax.go",
			"package core\n\ntype Cart struct{ name string }\n\nfunc Tax(net int) int {\n\trate := 2\n\tdue := net * rate\n\treturn due + 1\n}\n",
		],
		file: (name, n, uses) => [
			`${name}/part${n}.go`,
			`package ${name}\n\n${uses ? `import "shop/core"\n\nvar Due${n} = core.Tax(1)\n\n` : ""}type Row${n} struct{ name string }\n\n${fillers((k) => `func Step${n}x${k}(n int) int {\n\treturn n + ${k}\n}`)}\n`,
		],
	},
	rust: {
		settings: (packages, files) => ({
			"Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
			"src/lib.rs": ["tax", ...packages].map((name) => `pub mod ${name};\n`).join(""),
			...Object.fromEntries(
				packages.map((name) => [`src/${name}/mod.rs`, files.map((n) => `pub mod part${n};\n`).join("")]),
			),
		}),
		core: [
			"src/tax.rs",
			"pub struct Cart {\n    pub name: String,\n}\n\npub fn tax(net: i32) -> i32 {\n    let rate = 2;\n    let due = net * rate;\n    due + 1\n}\n",
		],
		file: (name, n, uses) => [
			`src/${name}/part${n}.rs`,
			`${uses ? "use crate::tax::tax;\n\npub fn due() -> i32 {\n    tax(1)\n}\n" : ""}pub struct Row {\n    pub name: String,\n}\n${fillers((k) => `pub fn step${k}(n: i32) -> i32 {\n    n + ${k}\n}`)}\n`,
		],
	},
	java: {
		settings: () => ({}),
		core: [
			"src/core/Cart.java",
			"package core;\n\npublic class Cart {\n    public String name;\n\n    public static int tax(int net) {\n        int rate = 2;\n        int due = net * rate;\n        return due + 1;\n    }\n}\n",
		],
		file: (name, n, uses) => [
			`src/${name}/Part${n}.java`,
			`package ${name};\n\npublic class Part${n} {\n    public String name;\n${uses ? "    int due = core.Cart.tax(1);\n" : ""}${fillers((k) => `    int step${k}(int n) {\n        return n + ${k};\n    }`)}\n}\n`,
		],
	},
};

/** Each file has about a hundred lines. Only the first five packages use the core. */
export function generated(language, packageCount, filesPerPackage) {
	const { settings, core, file } = LANGUAGES[language];
	const packages = range(packageCount).map((index) => `area${index}`);
	const files = range(filesPerPackage);
	const parts = packages.flatMap((name, index) => files.map((n) => file(name, n, index < 5 && n % 10 === 0)));
	const root = workspace({ ...settings(packages, files), ...Object.fromEntries([core, ...parts]) });
	return { root, file: core[0], packages };
}
