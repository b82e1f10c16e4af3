import { escapeRegex } from "../../../text/words.ts";
import type { Layout } from "../../refactor/layout/layout.ts";

export const layout: Layout = {
	declaredAbove: "load",
	variable: { head: /^(const|let|var)\b/, defaultExport: /\bexport\s+default\s+$/ },
	// A method is often written out as a function, which cannot stand in a class.
	asMethod(content, head, name) {
		const keyword = `^(\\s*(?:/\\*[^]*?\\*/\\s*)?(?:async\\s+)?)function\\s*(\\*?)\\s*(?=${escapeRegex(name)}\\s*[(<])`;
		return /^(async\s*)?\*?\s*$/.test(head) ? content.replace(new RegExp(keyword), "$1$2") : content;
	},
};
