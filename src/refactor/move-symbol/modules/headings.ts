// A heading goes along with the last of the code that stands under it.
import type { Statement } from "../../../../fallback/syntax/modules/facts.ts";
import type { Source } from "../../../code/source.ts";
import { isHeading, isRuled } from "../../layout/headings.ts";
import type { ModuleMove } from "./move.ts";

/** Lines of comments with no blank one among them. */
interface Paragraph {
	start: number;
	lines: string[];
	/** The statement below begins on the next line. */
	isAttached: boolean;
}

/** By the start of the first statement of each section that moves whole, where its heading starts. */
export function emptiedHeadings({ source: { source, facts }, moved, merge }: ModuleMove): Map<number, number> {
	const { statements } = facts;
	const isMoved = (index: number) => moved.includes(statements[index] as Statement);
	const above = (index: number) => paragraphsBetween(source, statements[index - 1], statements[index]);
	const endsSection = (index: number) =>
		index === statements.length ||
		above(index).some(({ lines, isAttached }) => isHeading(source, lines) && (!isAttached || isRuled(lines)));
	const headings = new Map<number, number>();
	for (const [index, { start }] of merge ? [] : statements.entries()) {
		const heading = isMoved(index) ? above(index).findLast(({ isAttached }) => !isAttached) : undefined;
		if (!heading || !isHeading(source, heading.lines)) continue;
		let next = index + 1;
		while (!endsSection(next) && isMoved(next)) next++;
		// At the top of a file with no other section, it is the title of the file.
		const isTitle = index === 0 && next === statements.length;
		if (endsSection(next) && !isTitle) headings.set(start, heading.start);
	}
	return headings;
}

function paragraphsBetween(
	{ lines }: Source,
	before: Statement | undefined,
	after: Statement | undefined,
): Paragraph[] {
	const end = after ? lines.lineAt(after.start) : lines.count + 1;
	const paragraphs: Paragraph[] = [];
	let open: Paragraph | undefined;
	for (let line = before ? lines.lastLineOf(before) + 1 : 1; line < end; line++) {
		const text = lines.textOf(line);
		if (text.trim() === "") open = undefined;
		else if (open) open.lines.push(text);
		else {
			open = { start: lines.startOf(line), lines: [text], isAttached: false };
			paragraphs.push(open);
		}
	}
	if (open) open.isAttached = true;
	return paragraphs;
}
