// The product through real Pi, beside the bare tools, in one run. Run it on an idle Linux machine.

import { scratch } from "../downloads.mjs";
import { bareReferences, bareRipgrep, timed, WARM_CALLS } from "./bare.mjs";
import { django, effect, manyFiles, manyReferences, rxjs } from "./corpora.mjs";
import { baseMemory, inPi, median, peakMegabytes, ROUNDS, repeated, report } from "./measure.mjs";
import { medians } from "./medians.mjs";
import { TOOLS } from "./tools.mjs";
import { WRITES } from "./writes.mjs";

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

function reportGrowth(title, small, large, base) {
	report(
		`time, ten times the ${title}`,
		large.ms / small.ms,
		12,
		"times",
		`${Math.round(small.ms)} and ${Math.round(large.ms)} ms`,
	);
	const few = small.memory - base;
	const many = large.memory - base;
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
		const few = manyFiles(2000);
		const many = manyFiles(20_000);
		const small = await lookUp(few);
		const large = await lookUp(many);
		report("find_symbol in 20,000 files", large.ms, 2 * large.bare, "ms", `bare ripgrep ${Math.round(large.bare)}`);
		reportGrowth("files", small, large, await baseMemory(few));
	},
	async growth() {
		const few = manyReferences(100, 20);
		const many = manyReferences(1000, 20);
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
	...WRITES,
	medians,
	...TOOLS,
};

const words = process.argv.slice(2);
for (const [title, measure] of Object.entries(MEASUREMENTS)) {
	if (words.length === 0 || words.some((word) => title.includes(word))) await measure();
}
