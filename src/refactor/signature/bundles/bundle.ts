// A new parameter that holds old ones: which they are, and what its type says of them.
//
//     url(host, port)   →   url(server: Server)   with the fields `host` and `port`

import { dirname } from "node:path";
import type { Written } from "../../../../fallback/calls.ts";
import { classify, isCode, mentionsOf, wordsIn } from "../../../code/hits.ts";
import { serverFor } from "../../../code/server-start.ts";
import type { Source } from "../../../code/source.ts";
import { type CodeSymbol, outlineOf, symbolNamedAt } from "../../../code/symbols.ts";
import type { View } from "../../../code/view.ts";
import { Refusal } from "../../../refusal.ts";
import type { SignatureRules } from "../rules.ts";
import { type Bundle, type Slot, textIn } from "../slots.ts";
import type { BundleRules, Holder, Member } from "./rules.ts";

const TYPE_KINDS = ["class", "interface", "type"];

interface BundleRequest {
	source: Source;
	parameter: Written;
	held: Slot[];
	hasValue: boolean;
}

export async function bundleOf(
	view: View,
	{ bundles: rules }: SignatureRules,
	request: BundleRequest,
): Promise<Bundle> {
	const { source, parameter, held, hasValue } = request;
	if (!rules) throw new Refusal("`fields` does not work in this language. Give a `value`, and edit the body yourself.");
	refuseUnfit(parameter, held);
	const type = textIn(parameter, parameter.type);
	if (!hasValue && rules.make(type, []) === undefined)
		throw new Refusal(
			`Calls cannot make a \`${textIn(parameter, parameter)}\`. Give it a class as its type, or a \`value\`.`,
		);
	const name = rules.nameOf(type);
	const symbol = name ? await typeNamed(view, source, name.replace(/^.*[.:]/, "")) : undefined;
	const holder: Holder = { source, parameter, type, symbol, names: held.map(({ label }) => label) };
	const members = await rules.membersOf?.(view, holder);
	const fields = held.map((slot, index) => {
		const member: Member = members?.[index] ?? { key: slot.label, isRequired: true };
		const mayBeLeftOut = !member.isRequired || !slot.default?.isLiteral;
		const defaultsInBody = Boolean(rules.hasLocalDefaults && slot.default && parameter.name && mayBeLeftOut);
		return { ...member, slot, defaultsInBody };
	});
	return {
		rules,
		type,
		fields,
		order: await rules.orderOf?.(view, holder),
		imported: name ? importOf(rules, name, holder) : undefined,
	};
}

function importOf(rules: BundleRules, name: string, { type, symbol }: Holder): Bundle["imported"] {
	if (rules.qualified || name.includes("::")) return undefined;
	const [root = name] = name.split(".");
	const home = symbol?.source.path;
	if (symbol && root === name) return { name, request: `${symbol.name} as ${name} from ${home}`, home };
	// What only the declaration names may be a global, and the check tells if it is not.
	return rules.make(type, [])?.includes(name) ? { name: root, request: root } : undefined;
}

function refuseUnfit(parameter: Written, held: readonly Slot[]): void {
	if (parameter.kind !== "plain") throw new Refusal(`\`${textIn(parameter, parameter)}\` cannot have \`fields\`.`);
	for (const slot of held) {
		if (slot.kind !== "plain" || !slot.name)
			throw new Refusal(`\`${textIn(slot, slot)}\` cannot be a field: only a plain parameter with a name can.`);
		if (slot.isField)
			throw new Refusal(`\`${slot.label}\` is also a member of its class. Declare and assign that member first.`);
	}
}

/** What the name means in the file if the file has it, and otherwise the nearest type of that name. */
async function typeNamed(view: View, source: Source, name: string): Promise<CodeSymbol | undefined> {
	const isWanted = (symbol: CodeSymbol) => symbol.name === name && TYPE_KINDS.includes(symbol.kind) && !symbol.isLocal;
	const own = (await outlineOf(view, source)).symbols.find(isWanted);
	if (own) return own;
	const mention = (await classify(view, wordsIn(view, source, name))).findLast(isCode);
	const link = await serverFor(view, source);
	const [definition] = (mention && (await link?.definitions(mention))?.places) ?? [];
	if (definition) return view.isOurs(definition.source.path) ? symbolNamedAt(view, definition) : undefined;

	const { signatures } = view.languageOf(source);
	const sources = (await mentionsOf(view, name)).sources.filter(
		(each) => view.languageOf(each).signatures === signatures,
	);
	const outlines = await Promise.all(sources.map((each) => outlineOf(view, each)));
	const all = outlines.flatMap(({ symbols }) => symbols.filter(isWanted));
	const nearest = all.length > 1 ? all.filter((each) => dirname(each.source.path) === dirname(source.path)) : all;
	return nearest.length === 1 ? nearest[0] : undefined;
}
