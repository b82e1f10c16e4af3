// Parameters that become the attributes of an object, which its class takes as keywords.
import { holds } from "../../../text/spans.ts";
import { extentOf } from "../../code/symbols.ts";
import { flowOf, stepsAt } from "../../refactor/flow/flow.ts";
import type { BundleRules } from "../../refactor/signature/bundles/rules.ts";
import { textIn } from "../../refactor/signature/slots.ts";

const nameOf = (type: string) => /^["']?([\p{ID_Continue}.]+)(\[.*\])?["']?$/su.exec(type)?.[1];

export const bundles: BundleRules = {
	canReadScope: true,
	nameOf,
	async membersOf(view, { source, symbol, names }) {
		const flow = symbol && (await flowOf(view, symbol.source));
		const steps = flow ? stepsAt(flow, extentOf(symbol)) : [];
		const writes = steps.filter(({ kind, owner }) => kind === "write" && owner === flow?.root);
		const reads = steps.filter(({ kind }) => kind === "read");
		return names.map((key) => {
			const { value } = writes.findLast(({ name }) => name === key) ?? {};
			// In another file, the same name may mean something else.
			const meansTheSame = symbol?.source === source || !reads.some((read) => holds(value, read));
			return { key, default: flow && value && meansTheSame ? textIn(flow.source, value) : undefined };
		});
	},
	make(type, entries) {
		const name = nameOf(type);
		return name && `${name}(${entries.map(({ key, text }) => `${key}=${text}`).join(", ")})`;
	},
	locals: (owner, locals) => locals.map(({ name, key }) => `${name} = ${owner}.${key}`),
};
