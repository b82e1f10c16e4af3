// The product through real Pi, beside the bare tools, in one run. Run it on an idle Linux machine.
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ScriptedPi } from "../../scripts/scripted-pi.mjs";
import { bareReferences, bareRipgrep, timed, WARM_CALLS } from "./bare.mjs";
import { django, effect, manyFiles, manyReferences, rxjs, scratch } from "./corpora.mjs";

const ROUNDS = 3;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const peakMegabytes = (pid) => Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;

async function repeated(times, run) {
	const results = [];
	while (results.length < times) results.push(await run(results.length));
	return results;
}

/** `run` gets a function that makes one call and gives Pi's own timing of it. */
async function inPi(cwd, run, { config = {}, extensions } = {}) {
	const agentDir = mkdtempSync(join(scratch, "agent-"));
	writeFileSync(join(agentDir, "refactor.json"), JSON.stringify(config));
	const pi = new ScriptedPi({ cwd, agentDir, extensions });
	const call = async (name, args) => {
		const reply = await pi.timedCall(name, args);
		if (reply.isError) throw new Error(reply.text);
		return reply;
	};
	return run(call, pi).finally(() => pi.close());
}

function report(title, value, limit, unit, detail) {
	const round = (number) => (number < 20 ? number.toFixed(2) : Math.round(number));
	console.log(
		`${value <= limit ? "met   " : "MISSED"} ${title}: ${round(value)} ${unit}, at most ${round(limit)} (${detail})`,
	);
	if (value > limit) process.exitCode = 1;
}

const ourReferences = ({ root, file, name }) =>
	inPi(root, async (call, pi) => {
		const [first, ...later] = await repeated(1 + WARM_CALLS, () => call("find_references", { file, name }));
		return {
			cold: first.ms,
			warm: later.map(({ ms }) => ms),
			count: first.data.references.length,
			memory: peakMegabytes(pi.pid),
		};
	});

/** Medians of each, measured in turn. */
async function sideBySide(subject, servers) {
	const rounds = await repeated(ROUNDS, async () => [
		...(await repeated(servers.length, (index) => bareReferences(servers[index], subject))),
		await ourReferences(subject),
	]);
	return rounds[0].map(({ count }, index) => ({
		count,
		cold: median(rounds.map((round) => round[index].cold)),
		warm: median(rounds.flatMap((round) => round[index].warm)),
	}));
}

async function typescriptReferences(title, subject) {
	const [classic, native, ours] = await sideBySide(subject, ["typescript-language-server", "typescript-native"]);
	if (ours.count !== classic.count)
		throw new Error(`${ours.count} references, where the bare server has ${classic.count}`);
	report(
		`first references, ${title}`,
		ours.cold,
		classic.cold / 3,
		"ms",
		`bare: classic ${Math.round(classic.cold)}, native ${Math.round(native.cold)}`,
	);
	report(`warm references, ${title}`, ours.warm, 2 * native.warm + 40, "ms", `bare native ${Math.round(native.warm)}`);
}

const baseMemory = (root) =>
	inPi(root, async (call, pi) => (await call("bash", { command: "true" })) && peakMegabytes(pi.pid), {
		extensions: [],
	});

function reportGrowth(title, small, large, base) {
	report(
		`time, ten times the ${title}`,
		large.ms / small.ms,
		12,
		"times",
		`${Math.round(small.ms)} and ${Math.round(large.ms)} ms`,
	);
	const [few, many] = [small.memory - base, large.memory - base];
	report(
		`memory, ten times the ${title}`,
		many / few,
		12,
		"times",
		`${Math.round(few)} and ${Math.round(many)} MB above Pi's own`,
	);
}

const MEASUREMENTS = {
	"references rxjs": () => typescriptReferences("rxjs", rxjs()),
	"references effect": () => typescriptReferences("effect", effect()),
	async rename() {
		const subject = rxjs();
		const { root, file, name } = subject;
		const rename = async (call) => {
			const { ms } = await call("rename_symbol", { file, symbol: name, newName: "isCallable" });
			await call("undo_file", { file, allFiles: true });
			return ms;
		};
		const rounds = await repeated(ROUNDS, async () => [
			(await bareReferences("typescript-language-server", subject)).cold,
			await inPi(root, rename),
		]);
		const classic = median(rounds.map(([bare]) => bare));
		report(
			"checked 29-file rename from cold",
			median(rounds.map(([, ours]) => ours)),
			0.8 * classic,
			"ms",
			`bare classic references ${Math.round(classic)}`,
		);
	},
	async "references django"() {
		const [bare, ours] = await sideBySide(django(), ["pyright"]);
		for (const phase of ["cold", "warm"]) {
			report(
				`${phase} references, Django`,
				ours[phase],
				1.3 * bare[phase] + 40,
				"ms",
				`bare pyright ${Math.round(bare[phase])}; ${ours.count} references, bare ${bare.count}`,
			);
		}
	},
	async files() {
		const lookUp = (root) =>
			inPi(
				root,
				async (call, pi) => {
					await call("find_symbol", { name: "method_0_0" });
					const rounds = await repeated(5, async (n) => [
						await bareRipgrep(root, `method_${n + 1}_7`),
						(await call("find_symbol", { name: `method_${n + 1}_7` })).ms,
					]);
					return {
						bare: median(rounds.map(([bare]) => bare)),
						ms: median(rounds.map(([, ours]) => ours)),
						memory: peakMegabytes(pi.pid),
					};
				},
				{ config: { useServers: false } },
			);
		const [few, many] = [manyFiles(2000), manyFiles(20_000)];
		const [small, large] = [await lookUp(few), await lookUp(many)];
		report("find_symbol in 20,000 files", large.ms, 2 * large.bare, "ms", `bare ripgrep ${Math.round(large.bare)}`);
		reportGrowth("files", small, large, await baseMemory(few));
	},
	async growth() {
		const [few, many] = [manyReferences(100, 20), manyReferences(1000, 20)];
		const measure = async (subject) =>
			ourReferences(subject).then(({ warm, memory }) => ({ ms: median(warm), memory }));
		reportGrowth("references", await measure(few), await measure(many), await baseMemory(few.root));
	},
	async start() {
		const start = async (extensions) =>
			(await timed(() => inPi(scratch, (_call, pi) => pi.request({ type: "get_state" }), { extensions }))).ms;
		await start();
		const rounds = await repeated(7, async () => [await start(), await start([])]);
		report(
			"Pi's start",
			median(rounds.map(([ours, bare]) => ours / bare)),
			1.25,
			"times",
			`${Math.round(median(rounds.map(([, bare]) => bare)))} ms without the extension`,
		);
	},
	async memory() {
		const { root, file, name } = effect();
		const used = await inPi(root, async (call, pi) => {
			await repeated(1 + WARM_CALLS, () => call("find_references", { file, name }));
			await call("rename_symbol", { file, symbol: name, newName: "dualForm", dryRun: true });
			const children = readFileSync(`/proc/${pi.pid}/task/${pi.pid}/children`, "utf8").trim().split(" ");
			const parser = children.find((pid) => readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("liftoff"));
			return [peakMegabytes(pi.pid), parser ? peakMegabytes(parser) : 0];
		});
		const [inside, parser] = [used[0] - (await baseMemory(root)), used[1]];
		report(
			"own peak memory on effect, references and a rename",
			inside + parser,
			200,
			"MB",
			`${Math.round(inside)} in Pi, ${Math.round(parser)} in the parser`,
		);
	},
};

const words = process.argv.slice(2);
for (const [title, measure] of Object.entries(MEASUREMENTS)) {
	if (words.length === 0 || words.some((word) => title.includes(word))) await measure();
}
