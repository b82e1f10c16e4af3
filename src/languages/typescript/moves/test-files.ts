// Files that a test runner finds by the name of another.
import { basename, dirname, extname, join } from "node:path";
import { stemOf } from "../../../../system/paths.ts";
import type { Move } from "../../../changes/draft.ts";
import type { View } from "../../../code/view.ts";
import { MOCK_FOLDER, SNAPSHOT_EXTENSION, SNAPSHOT_FOLDER } from "../libraries.ts";
import { mockFilesOf } from "../mocks.ts";

export function testFilesOf(view: View, { from, to }: Move): Move[] {
	const snapshotOf = (path: string) => join(dirname(path), SNAPSHOT_FOLDER, basename(path) + SNAPSHOT_EXTENSION);
	const mocks = mockFilesOf(view, from).map((mock) => {
		const extension = extname(mock) === extname(from) ? extname(to) : basename(mock).slice(stemOf(from).length);
		return { from: mock, to: join(dirname(to), MOCK_FOLDER, stemOf(to) + extension) };
	});
	const all = [...mocks, { from: snapshotOf(from), to: snapshotOf(to) }];
	return all.filter((move) => move.from !== move.to && view.isFile(move.from));
}
