// The usual wait for a refactoring: random ones, one on top of another, in a warm project of some 50,000 lines.
import { npmPackage } from "../downloads.mjs";
import { OPERATIONS, picker } from "../trials/operations.mjs";
import { scriptsIn } from "../trials/typescript.mjs";
import { inPi, median, report } from "./measure.mjs";

const CALLS = 15;

export function medians() {
	const subject = scriptsIn(npmPackage("zod", "3.25.76", "nodenext"));
	const pick = picker(Number(process.env.SEED ?? 1));
	return inPi(subject.root, async (call, pi) => {
		await call("find_references", { file: "src/v4/core/util.ts", name: "getEnumValues" });
		let serial = 0;
		for (const kind of ["rename", "move", "signature"]) {
			const times = [];
			while (times.length < CALLS) {
				const file = pick(subject.files());
				const declaration = pick(subject.declarations(file));
				const operation = declaration && OPERATIONS[kind]({ subject, file, declaration, serial: serial++, pick });
				if (operation) times.push((await pi.timedCall(...operation.call)).ms);
			}
			report(`median ${kind}, zod`, median(times), 1000, "ms", `the slowest took ${Math.round(Math.max(...times))}`);
		}
	});
}
