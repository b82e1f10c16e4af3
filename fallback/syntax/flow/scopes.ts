// Which variable each name means. Names are looked up once the whole file is read, as a declaration may follow its use.
import type { Span } from "../../../text/lines.ts";
import { spanOf } from "../node.ts";
import type { PlainStep, VariableFacts } from "./steps.ts";

export interface Scope extends Span {
	/** The names of a `class` scope are not visible in the scopes inside it. */
	kind: "module" | "function" | "class" | "block";
	outer: Scope | undefined;
	declared: Map<string, Declared[]>;
	/** The names that it assigns in the module, or in a function around it, and does not declare. */
	redirected: Map<string, "module" | "outer">;
}

interface Declared {
	variable: VariableFacts;
	index: number;
	visibleFrom: number;
}

export interface DeclarationOptions
	extends Pick<VariableFacts, "annotation" | "isHoisted" | "leavesBlocks" | "isShared" | "holdsValue" | "isRest"> {
	/** Where a declaration makes a new variable that only later code sees: the offset of that code. */
	visibleFrom?: number;
}

type Namespace = "value" | "type";

const KINDS_IN: Record<Namespace, (kind: VariableFacts["kind"]) => boolean> = {
	value: (kind) => kind !== "type" && kind !== "type parameter",
	type: (kind) => ["type", "type parameter", "class", "import"].includes(kind),
};

export class Scopes {
	readonly variables: VariableFacts[] = [];
	readonly module: Scope;
	current: Scope;
	readonly #mentions: { step: PlainStep; scope: Scope; namespace: Namespace | undefined }[] = [];

	constructor(file: Span) {
		this.module = { ...spanOf(file), kind: "module", outer: undefined, declared: new Map(), redirected: new Map() };
		this.current = this.module;
	}

	inside<Result>(span: Span, kind: Scope["kind"], read: () => Result): Result {
		const outer = this.current;
		this.current = { ...spanOf(span), kind, outer, declared: new Map(), redirected: new Map() };
		const result = read();
		this.current = outer;
		return result;
	}

	/** A name that the scope has already stays one variable, unless the new one is `visibleFrom` some place. */
	declare(name: string, declaration: Span, kind: VariableFacts["kind"], options: DeclarationOptions = {}): void {
		const { visibleFrom, ...facts } = options;
		const scope = this.#scopeDeclaring(name, facts.leavesBlocks);
		if (!scope) return;
		const namesakes = scope.declared.get(name) ?? [];
		const isSameKind = ({ variable }: Declared) => KINDS_IN.value(variable.kind) === KINDS_IN.value(kind);
		const known = visibleFrom === undefined ? namesakes.find(isSameKind) : undefined;
		if (known) {
			known.variable.annotation ??= facts.annotation;
			return;
		}
		const isTopLevel = scope === this.module;
		const variable = { name, kind, declaration: spanOf(declaration), scope: spanOf(scope), isTopLevel, ...facts };
		const index = this.variables.push(variable) - 1;
		scope.declared.set(name, [...namesakes, { variable, index, visibleFrom: visibleFrom ?? 0 }]);
	}

	/** Without a namespace, the name may be a type's or a value's. */
	mention(step: PlainStep, namespace?: Namespace): void {
		this.#mentions.push({ step, scope: this.current, namespace });
	}

	resolve(): void {
		for (const { step, scope, namespace } of this.#mentions) {
			const isMeant = ({ variable, visibleFrom }: Declared) =>
				(visibleFrom <= step.start || variable.declaration.start === step.start) &&
				(!namespace || KINDS_IN[namespace](variable.kind));
			for (let at: Scope | undefined = scope; at && step.variable === undefined; at = this.#next(at, step)) {
				if (at.kind === "class" && at !== scope) continue;
				const found = at.declared.get(step.name ?? "")?.findLast(isMeant);
				if (found) step.variable = found.index;
			}
		}
	}

	#next(scope: Scope, { name = "" }: PlainStep): Scope | undefined {
		return scope !== this.module && scope.redirected.get(name) === "module" ? this.module : scope.outer;
	}

	#scopeDeclaring(name: string, leavesBlocks = false): Scope | undefined {
		let scope = this.current;
		while (leavesBlocks && scope.kind === "block" && scope.outer) scope = scope.outer;
		const redirection = scope.redirected.get(name);
		if (!redirection) return scope;
		return redirection === "module" ? this.module : undefined;
	}
}
