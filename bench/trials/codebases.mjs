// The packages, each with a program that uses it or with its own tests, and how many operations of each kind it gets.
import { globSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { pythonLibrary } from "./python.mjs";
import { typescriptApplication, typescriptPackage } from "./typescript.mjs";

const typescript = (name, version, program) => ({
	name,
	version,
	// The history keeps 200 operations, and the trial undoes them all.
	count: 28,
	prepare: () => typescriptPackage(name, version, { program }),
});
const python = (name, version, { count = 8, ...options } = {}) => ({
	name,
	version,
	count,
	prepare: () => pythonLibrary(name, version, options),
});

/** Keeps version 3 of zod, without what needs other packages. Its tests import it by its published name. */
function onlyZod3(root) {
	const others = ["src/{index.ts,v4,v4-mini}", "src/v3/benchmarks", "src/v3/tests/{language-server,standard-schema}*"];
	for (const path of globSync(others, { cwd: root })) rmSync(join(root, path), { recursive: true });
	for (const path of globSync(join(root, "src/v3/tests/*.ts")))
		writeFileSync(path, readFileSync(path, "utf8").replaceAll('"zod/v3"', '"../index.js"'));
}

function checkedOut(folder) {
	const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
	return { name, version, folder, count: 10, prepare: () => typescriptApplication(folder) };
}

/** Each word is part of a package's name, `all`, or the absolute path of a TypeScript application. No word means all. */
export function chosenCodebases(words) {
	const isNamed = ({ name }) => words.length === 0 || words.some((word) => word === "all" || name.includes(word));
	return [...words.filter(isAbsolute).map(checkedOut), ...CODEBASES.filter(isNamed)];
}

const CODEBASES = [
	{
		name: "zod",
		version: "3.25.76",
		count: 10,
		prepare: () => typescriptPackage("zod", "3.25.76", { adapt: onlyZod3 }),
	},
	python("pyflakes", "3.4.0"),
	python("cogapp", "3.3.0"),
	python("nose2", "0.9.2", { needs: ["six==1.17.0"], tests: "nose2/tests/unit" }),
	python("yapf", "0.43.0", {
		// Its tests take long to run.
		count: 3,
		needs: ["platformdirs==4.13.0"],
		beside: ["yapftests", "yapf_third_party"],
		tests: "yapftests",
	}),
	typescript(
		"rxjs",
		"7.8.2",
		`import { BehaviorSubject, combineLatest, debounceTime, firstValueFrom, mergeMap, of, range, scan, take, toArray } from "./index";
import { TestScheduler } from "./testing/index";

const latest = new BehaviorSubject(1);
combineLatest([latest, of("a")]).pipe(take(2)).subscribe((pair) => console.log(pair.join()));
latest.next(2);
range(1, 4).pipe(mergeMap((n) => of(n, n)), scan((sum, n) => sum + n, 0), toArray()).subscribe((all) => console.log(all.join()));
new TestScheduler((actual, wanted) => console.log(JSON.stringify([actual, wanted]))).run(({ cold, expectObservable }) =>
	expectObservable(cold("a-b---|").pipe(debounceTime(3))).toBe("-----b|"),
);
firstValueFrom(of(7)).then(console.log);
`,
	),
	typescript(
		"@tanstack/query-core",
		"5.108.9",
		`import { dehydrate, hydrate, MutationObserver, QueryClient, QueryObserver } from "./index";

async function main() {
	const client = new QueryClient();
	const options = { queryKey: ["user", { id: 1 }], queryFn: async () => ({ name: "a" }) };
	const stop = new QueryObserver(client, options).subscribe(({ status }) => console.log(status));
	console.log(await client.fetchQuery(options));
	console.log(await new MutationObserver(client, { mutationFn: async (n: number) => n + 1 }).mutate(1));
	await client.invalidateQueries({ queryKey: ["user"] });
	const other = new QueryClient();
	hydrate(other, dehydrate(client));
	console.log(other.getQueryData(options.queryKey));
	stop();
	for (const each of [client, other]) each.clear();
}
main();
`,
	),
	typescript(
		"mobx",
		"7.1.8",
		`import { autorun, computed, makeAutoObservable, observable, reaction, runInAction, toJS } from "./mobx";

const cart = makeAutoObservable({
	prices: [1, 2],
	get total() { return this.prices.reduce((sum: number, price: number) => sum + price, 0); },
	add(price: number) { this.prices.push(price); },
});
const [names, seen] = [observable(new Map<string, number>()), observable(new Set<number>())];
const doubled = computed(() => cart.total * 2);
autorun(() => console.log(doubled.get(), names.size, seen.size));
reaction(() => cart.prices.length, (length) => console.log("length", length));
cart.add(4);
runInAction(() => [names.set("a", 1), seen.add(2)]);
console.log(toJS(cart.prices));
`,
	),
	python("click", "8.5.0", {
		program: `import click
from click.testing import CliRunner


@click.group()
def shop():
    """A shop."""


@shop.command()
@click.option("--count", type=click.IntRange(1, 5), default=1, help="How many.")
@click.option("--size", type=click.Choice(["s", "l"]), prompt=True)
@click.argument("names", nargs=-1)
def buy(count, size, names):
    click.secho(f"{count} {size} {names}", fg="red")


for words in (["--help"], ["buy", "--help"], ["buy", "--count", "2", "a"], ["buy", "--count", "9"], ["sell"]):
    print(CliRunner().invoke(shop, words, input="s\\n").output)
`,
	}),
	python("jinja2", "3.1.6", {
		needs: ["markupsafe==3.0.4"],
		program: `from jinja2 import DictLoader, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment

pages = {
    "base": "<h1>{% block title %}{% endblock %}</h1>{% macro row(x) %}<li>{{ x }}</li>{% endmacro %}",
    "page": """{% extends "base" %}{% from "base" import row %}{% block title %}{% set n = names|length %}
{% for name in names|sort if name is not none %}{{ loop.index }}/{{ n }} {{ name|title|truncate(8) }}{% endfor %}
{% if n > 1 and 3 is odd %}{{ {"a": [1, 2.5]}|tojson }}{% endif %}{% endblock %}""",
}
environment = SandboxedEnvironment(loader=DictLoader(pages), autoescape=True, extensions=["jinja2.ext.loopcontrols"])
print(environment.get_template("page").render(names=["b <c>", "a"]))
try:
    environment.from_string("{% if %}")
except TemplateSyntaxError as error:
    print(error)
`,
	}),
	python("tomlkit", "0.13.3", {
		program: `import tomlkit

text = '''# A shop.
name = "shop"
opened = 2020-01-02T03:04:05Z
[prices]
small = [1, 2.5, true]  # Each.
nested.key = { a = 'b' }
[[items]]
id = 0x10
'''
document = tomlkit.parse(text)
document["prices"]["large"] = [3, 4]
document["items"].append({"id": 2})
del document["name"]
print(tomlkit.dumps(document), document.unwrap())
`,
	}),
];
