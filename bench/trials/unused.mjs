// Deletes all that find_unused lists in a package, in one call. A refusal or a gap is a fault, as the list promises neither.
export async function deleteUnused(trial) {
	const kind = "unused";
	const list = ["find_unused", { files: trial.subject.files() }];
	const found = await trial.pi.call(...list);
	if (found.isError) return trial.report({ kind, call: list }, "refused", found.text);
	const { symbols } = found.data;
	console.error(`${trial.name}: ${symbols.length} unused`);
	if (symbols.length === 0) return;

	const steps = [...Map.groupBy(symbols, ({ file }) => file)].map(([file, inFile]) => ({
		tool: "delete_symbol",
		args: { file, symbol: inFile.map(({ qualifiedName }) => qualifiedName).join(", ") },
	}));
	const call = ["apply_steps", { steps }];
	const { text, data, isError } = await trial.pi.call(...call);
	if (isError) return trial.report({ kind, call }, "broken", text);
	const applied = { kind, call, changed: data.changed[0].file };
	if (data.complete === false) {
		trial.report(applied, "broken", text);
		return trial.undo(applied);
	}
	trial.pending.push(applied);
	await trial.judge();
}
