import { mkdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { Finder } from "../../fallback/search/finder.ts";
import { Listing } from "../../src/code/listing.ts";
import { USER_ENVIRONMENT } from "../../system/environment.ts";
import { project } from "../support/project.ts";

test.each([
	["a new file", (made) => made.write({ "src/b.ts": "" }), "src/b.ts"],
	["a file deep in empty folders", (made) => made.write({ "empty/deep/b.ts": "" }), "empty/deep/b.ts"],
	["a changed ignore file", (made) => made.write({ "src/.gitignore": "" }), "src/ignored.md"],
	["a file in a build folder that git starts to track", (made) => made.git(), "build/c.ts"],
])("a listing is reused until there is %s", async (_title, change, added) => {
	const made = project({ "src/a.ts": "", "src/.gitignore": "ignored.md" })
		.git()
		.write({ "src/ignored.md": "", "build/c.ts": "" });
	mkdirSync(made.path("empty/deep"), { recursive: true });
	const listing = new Listing(made.root);
	const finder = new Finder(() => ({
		tier: "auto",
		timeoutSeconds: 60,
		agentDir: made.agentDir,
		environment: USER_ENVIRONMENT,
	}));
	const files = () => listing.files(() => finder.list({ root: made.root, cwd: made.root, trackedHidden: true }));
	// What changed within the last tick of the file system's clock is never taken as settled.
	await sleep(50);
	const first = await files();
	expect([(await files()) === first, (await files()) === first, first.paths.includes(made.path(added))]).toEqual([
		true,
		true,
		false,
	]);
	change(made);
	expect((await files()).paths).toContain(made.path(added));
});
