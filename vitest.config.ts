import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** The dots do not say why a test was skipped. */
const skips = {
	onTestRunEnd(modules) {
		const notes = modules.flatMap(({ children }) =>
			[...children.allTests("skipped")].map((test) => test.result().note),
		);
		for (const note of new Set(notes)) if (note) console.log(`Skipped: ${note}`);
	},
};

/** They take longest, though their files are the smallest. */
class ScenariosFirst extends BaseSequencer {
	async sort(files) {
		const rank = ({ moduleId }) => Number(!moduleId.includes("/test/scenarios/"));
		return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
	}
}

const TAMPERING = ["changes/commit", "changes/faults", "guard/guard", "search/tiers", "syntax/analyzer"].map(
	(name) => `test/${name}.test.ts`,
);

export default defineConfig({
	test: {
		// Loading the product takes seconds, so only the files that tamper with modules or the environment load their own.
		projects: [
			{
				extends: true,
				test: {
					name: "shared",
					include: ["test/**/*.test.ts"],
					exclude: TAMPERING,
					isolate: false,
					// Node runs the source itself, as it does for the command, which is quicker than through Vite.
					experimental: { viteModuleRunner: false },
				},
			},
			{ extends: true, test: { name: "isolated", include: TAMPERING } },
		],
		globalSetup: ["test/support/run-folder.ts", "test/support/interpreter.ts"],
		sequence: { sequencer: ScenariosFirst },
		reporters: ["dot", skips],
		silent: "passed-only",
		// Tests mostly wait for a server, so one more worker than cores keeps them all busy.
		maxWorkers: availableParallelism() + 1,
		testTimeout: 120_000,
		hookTimeout: 120_000,
	},
});
