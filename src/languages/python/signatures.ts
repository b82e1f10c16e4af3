// How Python passes arguments.
import type { SignatureRules } from "../../refactor/signature/rules.ts";
import { bundles } from "./bundles.ts";
import { unseenCalls } from "./signature-readers.ts";
import { updateTypeComment } from "./type-comments.ts";
import { waiting } from "./waiting.ts";

export const signatures: SignatureRules = {
	probe: (parameters) => `def probe(${parameters}): pass\n`,
	returnsMark: " -> ",
	bundles,
	keywordMark: "=",
	invokers: { __call__: 0, __wrapped__: 0 },
	allVariables: "locals",
	unseenCalls,
	updateTypeList: updateTypeComment,
	async: waiting,
	takesReceiver: ({ parameters, decorators }) =>
		parameters.items[0]?.kind === "receiver" && !decorators.includes("classmethod"),
	isCallback: (callee) => ["map", "filter", "sorted", "sort", "min", "max", "reduce"].includes(callee),
	isInspector: (callee) => /^(isinstance|issubclass|cast|raises|[gh](et|as)attr|super|TypeVar|assert\w+)$/.test(callee),
	lambda: (parameters, body) => `${`lambda ${parameters.join(", ")}`.trim()}: ${body}`,
	constructors: {
		isOne: (name) => name === "__init__",
		own: ["cls", "__class__", "type"],
		inherited: "__init__",
		sharers: ["__new__"],
	},
};
