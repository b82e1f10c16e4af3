// What the parser's process can be asked about a component.
import { changeInCode, type Difference } from "../../../../fallback/formatting/compare.ts";
import { plainTokensOf, type Token } from "../../../../fallback/formatting/essence.ts";
import { changeBeyondLayout as changeInScript } from "../../typescript/syntax/requests.ts";
import { markupOf } from "./markup.ts";

export { componentFacts as facts } from "./facts.ts";

export function changeBeyondLayout(path: string, before: string, after: string): Difference | undefined {
	const partsOf = (text: string) => {
		const { code, language, scripts } = markupOf(path, text);
		const isOutsideScripts = (each: Token) =>
			!scripts.some(({ start, end }) => start <= each.start && each.start < end);
		return { code, language, template: plainTokensOf(text).filter(isOutsideScripts) };
	};
	const old = partsOf(before);
	const fresh = partsOf(after);
	const inScripts = changeInScript(`${path}.${old.language === "tsx" ? "tsx" : "ts"}`, old.code, fresh.code);
	return inScripts ?? changeInCode(old.template, fresh.template);
}
