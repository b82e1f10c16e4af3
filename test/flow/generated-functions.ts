// Small random functions with branches, loops, jumps, exceptions and closures, as JavaScript or Python.
// Each logs what it does, so two versions of a file behave alike if they print the same.
import * as fc from "fast-check";

const SPELLINGS = {
	javascript: {
		file: "main.js",
		head: [
			"const lines = [];",
			"function log(value) {\n    lines.push(value);\n    return value;\n}",
			'function risk(value) {\n    if (log(value) % 3 === 0) throw new Error("risk");\n    return value;\n}',
		],
		foot: (names) => [
			`for (const each of [${names}]) {`,
			"    for (let n = 0; n < 5; n++) {",
			"        try { log(each(n, 7 - n)); } catch (error) { log(error.message); }",
			"        console.log(each.name, n, lines.splice(0).join());",
			"    }",
			"}",
		],
		function: (name, parameters) => `function ${name}(${parameters})`,
		declare: (name, value) => `let ${name} = ${value}`,
		constant: (name, value) => `const ${name} = ${value}`,
		statement: (code) => `${code};`,
		open: (head) => `${head} {`,
		close: ["}"],
		if: (test) => `if (${test})`,
		for: (name) => `for (const ${name} of [1, 2, 3])`,
		catch: "catch",
		and: "&&",
		choose: (test, a, b) => `(${test} ? ${a} : ${b})`,
		lambda: (body) => `() => ${body}`,
		push: "push",
		calls: "for (const job of jobs) log(job());",
		sharing: () => [],
	},
	python: {
		file: "main.py",
		head: [
			"lines = []",
			"def log(value):\n    lines.append(value)\n    return value",
			'def risk(value):\n    if log(value) % 3 == 0:\n        raise ValueError("risk")\n    return value',
		],
		foot: (names) => [
			`for each in [${names}]:`,
			"    for n in range(5):",
			"        try:\n            log(each(n, 7 - n))\n        except ValueError as error:\n            log(str(error))",
			"        print(each.__name__, n, lines)",
			"        lines.clear()",
		],
		function: (name, parameters) => `def ${name}(${parameters})`,
		declare: (name, value) => `${name} = ${value}`,
		constant: (name, value) => `${name} = ${value}`,
		statement: (code) => code,
		open: (head) => `${head}:`,
		close: [],
		if: (test) => `if ${test}`,
		for: (name) => `for ${name} in [1, 2, 3]`,
		catch: "except ValueError",
		and: "and",
		choose: (test, a, b) => `(${a} if ${test} else ${b})`,
		lambda: (body) => `lambda: ${body}`,
		push: "append",
		calls: "for job in jobs: log(job())",
		sharing: (name) => [`nonlocal ${name}`],
	},
};

export async function picker(seed: number) {
	const numbers = await fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 20_000 });
	let next = 0;
	return (items) => items[numbers[next++ % numbers.length] % items.length];
}

/**
 * Returns the file, and for each function: the `runs` of statements in it as their first and last lines, its `expressions`
 * with their lines, its `constants` likewise, and the name of the `helper` that only it calls.
 */
export function generate(language: string, count: number, pick) {
	const spell = SPELLINGS[language];
	const lines = spell.head.flatMap((text) => text.split("\n"));
	let serial = 0;
	let own = { runs: [], expressions: [], constants: [] };

	const write = (depth, text) => lines.push("    ".repeat(depth) + text);
	const simple = (depth, code) => write(depth, spell.statement(code));
	const expression = (scope, depth = 2) => {
		const inner = () => expression(scope, depth - 1);
		const leaves = [() => pick(scope.names), () => pick(scope.names), () => `${pick([1, 2, 5])}`, () => "box[0]"];
		const branches = [
			() => `${inner()} + ${inner()}`,
			() => `(${inner()} + 1) * ${inner()}`,
			() => `log(${inner()})`,
			() => `risk(${inner()})`,
			() => `(${inner()} ${spell.and} ${inner()})`,
			() => spell.choose(test(scope), inner(), inner()),
			...(scope.helper ? [() => `${scope.helper}(${inner()}, ${inner()}, box)`] : []),
		];
		const code = pick(depth > 0 ? [...leaves, ...branches] : leaves)();
		if (depth === 1 && code.length > 6) own.expressions.push({ line: lines.length + 1, text: code });
		return code;
	};
	const test = (scope) => `${pick(scope.names)} % ${pick([2, 3])} > 0`;
	const compound = (depth, head, scope, first = []) => {
		write(depth, spell.open(head));
		for (const line of first) write(depth + 1, line);
		block(depth + 1, scope);
		for (const line of spell.close) write(depth, line);
	};
	const block = (depth, outer, size = pick([1, 2, 3])) => {
		const scope = { ...outer, names: [...outer.names] };
		const spans = Array.from({ length: size }, () => {
			const first = lines.length + 1;
			statement(depth, scope);
			return [first, lines.length];
		});
		for (const [index, [line]] of spans.entries())
			for (const [, endLine] of spans.slice(index)) own.runs.push({ line, endLine });
		return scope;
	};
	const statement = (depth, scope) => {
		const target = pick(scope.targets);
		const jumpIf = (jump) => () => {
			write(depth, spell.open(spell.if(test(scope))));
			simple(depth + 1, jump());
			for (const line of spell.close) write(depth, line);
		};
		const plain = [
			() => simple(depth, `${target} = ${expression(scope)}`),
			() => simple(depth, `${target} += ${expression(scope, 1)}`),
			() => simple(depth, `box[0] = ${expression(scope, 1)}`),
			() => simple(depth, `log(${expression(scope)})`),
			() => {
				const name = `t${serial++}`;
				simple(depth, spell.constant(name, expression(scope)));
				own.constants.push({ line: lines.length, symbol: name });
				if (pick([true, false])) statement(depth, scope);
				scope.names.push(name);
				simple(depth, `${target} = ${pick([() => `${name} * 2`, () => `${expression(scope, 1)} + ${name}`])()}`);
			},
			jumpIf(() => `return ${pick([() => "0", () => expression(scope, 1)])()}`),
			...(scope.isInLoop ? [jumpIf(() => pick(["break", "continue"]))] : []),
		];
		const closures = [
			() => simple(depth, `jobs.${spell.push}(${spell.lambda(pick(scope.names))})`),
			() => write(depth, spell.calls),
			() => {
				const name = `change${serial++}`;
				write(depth, spell.open(spell.function(name, "")));
				for (const line of spell.sharing(target)) write(depth + 1, line);
				for (const code of [`${target} += 1`, `return ${target}`]) simple(depth + 1, code);
				write(depth, [...spell.close, spell.statement(`jobs.${spell.push}(${name})`)].join(" "));
			},
		];
		const nested = [
			() => compound(depth, spell.if(test(scope)), scope),
			() => [spell.if(test(scope)), "else"].map((head) => compound(depth, head, scope)),
			() => {
				const name = `i${serial++}`;
				compound(depth, spell.for(name), { ...scope, names: [...scope.names, name], isInLoop: true });
			},
			() => ["try", pick([spell.catch, spell.catch, "finally"])].map((head) => compound(depth, head, scope)),
		];
		pick([...plain, ...(scope.hasClosures ? closures : []), ...(depth < scope.deepest ? nested : [])])();
	};

	const functions = Array.from({ length: count }, (_, index) => {
		const helper = `helper${index}`;
		own = { runs: [], expressions: [], constants: [] };
		write(0, spell.open(spell.function(helper, "a, b, box")));
		const base = { names: ["a", "b"], targets: ["a", "b"], deepest: 2 };
		simple(1, `return ${expression(block(1, base, pick([0, 0, 1, 2])))}`);
		lines.push(...spell.close);

		own = { runs: [], expressions: [], constants: [], helper };
		write(0, spell.open(spell.function(`f${index}`, "a, b")));
		for (const [name, value] of Object.entries({ c: "0", box: "[1]", jobs: "[]" }))
			simple(1, spell.declare(name, value));
		const names = ["a", "b", "c"];
		const scope = block(1, { names, targets: names, deepest: 3, helper, hasClosures: pick([true, false]) }, 5);
		write(1, spell.calls);
		simple(1, `return ${pick(scope.names)} + ${pick(scope.names)} + box[0]`);
		lines.push(...spell.close);
		return own;
	});
	lines.push(...spell.foot(functions.map((_, index) => `f${index}`).join(", ")));
	return { file: spell.file, text: `${lines.join("\n")}\n`, functions };
}
