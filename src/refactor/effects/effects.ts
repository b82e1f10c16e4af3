// Whether running a statement can be noticed from outside its module. Only what is known to be pure is pure.
import type { Import, NameUse, Statement } from "../../../fallback/syntax/modules/facts.ts";
import { type Graph, type Origin, scopeOf } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { type DottedName, hasTrait, type Resolution, resolve, statementsAt } from "./resolution.ts";

export class Effects {
	readonly #graph: Graph;
	readonly #isOwn: (origin: Origin) => boolean;

	/** `isOwn` tells the variables that load with the statements asked about. To fill those is no effect. */
	constructor(graph: Graph, isOwn: (origin: Origin) => boolean) {
		this.#graph = graph;
		this.#isOwn = isOwn;
	}

	hasEffect(module: Module, statement: Statement): boolean {
		if (statement.isMainOnly) return false;
		// A library keeps a callback for later; other code may well run it at once.
		const callsLibrary = statement.uses.some(
			({ name, path, isEager, runs }) => isEager && runs && !this.#graph.originOf(module, name, path),
		);
		const running = statement.uses.filter(({ isEager, isInCallback }) => isEager || (isInCallback && !callsLibrary));
		// The object that an export is assigned to is the module's own.
		const isExporting = ({ start }: NameUse) => statement.assignsExport !== undefined && start === statement.start;
		const others = running.filter((use) => !isExporting(use));
		if (statement.hasEffect && !this.#onlyBuildsOwnValues(module, statement)) return true;
		const seen = new Set([statement]);
		const factories = this.#onlyFactoriesCalledBy(module, statement);
		if (factories) {
			const passed = statement.uses.filter(({ isEager, runs }) => isEager && !runs);
			const outsideClosures = ({ uses }: Statement) => uses.filter(({ depth = 0 }) => depth <= 1);
			return (
				passed.some((use) => this.#acts(module, use, true, seen)) ||
				factories.some(([home, factory]) => this.#anyActs(home, outsideClosures(factory), seen))
			);
		}
		const classes = this.#onlyClassMadeBy(module, statement);
		if (!classes) return this.#anyActs(module, others, seen);
		const constructing = ({ uses }: Statement) => uses.filter((use) => !use.isEager && !use.isAfterConstruction);
		const given = others.filter(({ runs }) => !runs);
		return (
			given.some((use) => this.#acts(module, use, true, seen)) ||
			classes.some(([home, type]) => this.#importsInside(home, type) || this.#anyActs(home, constructing(type), seen))
		);
	}

	/**
	 * Whether a declaration of the project does anything, as a decorator, but make a wrapper. What that wrapper does when it
	 * is called does not count. A factory is called first, and gives the decorator.
	 */
	decoratingHasEffect(decorator: Origin & { members: readonly string[] }, isFactory: boolean): boolean {
		const depth = isFactory ? 2 : 1;
		return decorator.members.length > 0 || this.#actsToDepth(decorator, depth, new Set());
	}

	/** Whether a name stands for an object of the project that may be filled. */
	isState(module: Module, { name, path }: DottedName): boolean {
		const origin = this.#graph.originOf(module, name, path);
		return origin !== undefined && statementsAt(origin).some(({ value }) => value === "state");
	}

	/** Whether a module, as it loads, does anything that does not stay within its own values. */
	static ofLoading(graph: Graph, module: Module): boolean {
		const effects = new Effects(graph, (origin) => origin.module === module);
		// A branch or a loop does no more than what it uses.
		const acts = (statement: Statement) =>
			effects.hasEffect(module, { ...statement, hasEffect: statement.hasEffect && Boolean(leadingUse(statement)) });
		return graph.view.memo(`load effects ${module.source.path}`, () => module.facts.statements.some(acts));
	}

	/** The project's own classes that a use as a base leads to, nearest first. */
	ancestorsOf(module: Module, { name, path }: NameUse, seen = new Set<Statement>()): [Module, Statement][] {
		const origin = this.#graph.originOf(module, name, path);
		if (!origin) return [];
		return statementsAt(origin)
			.filter((statement) => !seen.has(statement) && seen.add(statement))
			.flatMap((statement): [Module, Statement][] => [
				[origin.module, statement],
				...statement.uses
					.filter(({ runs, isEager }) => isEager && runs === "base")
					.flatMap((base) => this.ancestorsOf(origin.module, base, seen)),
			]);
	}

	/** Whether a statement that is run for its effect works on an own value, and is given nothing of others to change. */
	#onlyBuildsOwnValues(module: Module, statement: Statement): boolean {
		const isOwn = ({ name, path }: NameUse) => {
			const origin = this.#graph.originOf(module, name, path);
			return origin && this.#isOwnValue(origin);
		};
		const leading = leadingUse(statement);
		if (!leading || !isOwn(leading)) return false;
		return statement.uses.every((use) => use.isType || use.runs || !use.isCalled || isOwn(use));
	}

	/**
	 * The project's class of which a statement makes objects, with its superclasses, if it calls nothing else. Their other
	 * methods do not run then.
	 */
	#onlyClassMadeBy(module: Module, { value, uses }: Statement): [Module, Statement][] | undefined {
		const [call, ...others] = uses.filter(({ runs }) => runs);
		const isAlike = ({ name, path, further }: NameUse) => name === call?.name && path.length === 0 && !further;
		if (value !== "state" || !call || ![call, ...others].every(isAlike)) return undefined;
		const classes = new Map<Statement, Module>();
		if (!this.#graph.originOf(module, call.name) || !this.#addClasses(module, call, classes)) return undefined;
		// One class's constructor may call a method that another overrides or supplies.
		const idle = new Set([...classes.keys()].flatMap(({ construction }) => construction?.idle ?? []));
		const wakes = ({ construction }: Statement) => construction?.mentions.some((name) => idle.has(name));
		if (idle.size === 0 || [...classes.keys()].some(wakes)) return undefined;
		return [...classes].map(([type, home]) => [home, type]);
	}

	/** Adds the project's classes that a name leads to. Returns false if it is not known what making an object runs. */
	#addClasses(module: Module, dotted: DottedName, classes: Map<Statement, Module>): boolean {
		return resolve(this.#graph, module, dotted).every((resolution) => {
			if (resolution.kind !== "project") return hasTrait(this.#graph, resolution, "constructsAlone");
			const [type, ...rest] = statementsAt(resolution);
			if (!type?.construction || rest.length > 0 || resolution.members.length > 0) return false;
			if (classes.has(type)) return true;
			classes.set(type, resolution.module);
			const shaping = type.uses.filter((use) => isInherited(use) || use.isDecorator);
			return shaping.every((use) => this.#addClasses(resolution.module, use, classes));
		});
	}

	/**
	 * The project's functions that a variable's value is made by, if these call nothing themselves. Neither the functions
	 * that they are given nor those that they make can run then.
	 */
	#onlyFactoriesCalledBy(module: Module, { value, callees = [] }: Statement): [Module, Statement][] | undefined {
		const factories: [Module, Statement][] = [];
		for (const name of value === "state" ? new Set(callees) : []) {
			const origin = this.#graph.originOf(module, name);
			const [factory, ...rest] = origin ? statementsAt(origin) : [];
			const isFunction = rest.length === 0 && factory?.declares.every(({ isHoisted }) => isHoisted);
			if (!origin || !factory || !isFunction || factory.callees?.length !== 0) return undefined;
			factories.push([origin.module, factory]);
		}
		return factories.length > 0 ? factories : undefined;
	}

	/** Code that uses an object may call any of its methods, which were not judged where it was made. */
	#methodsAct(module: Module, { name, path, runs, isMutated }: NameUse, seen: Set<Statement>): boolean {
		const origin = this.#graph.originOf(module, name, path);
		if (!origin || !this.#isOwn(origin)) return false;
		// The functions in an object literal run only if one is called by its name.
		const method = runs === "call" && !isMutated ? path.at(-1) : undefined;
		const callsMethod = method !== undefined && !this.#graph.system.effects.readers.has(method);
		return statementsAt(origin).some((statement) => {
			const makers =
				this.#onlyClassMadeBy(origin.module, statement) ?? this.#onlyFactoriesCalledBy(origin.module, statement);
			if (seen.has(statement) || !(makers || (callsMethod && statement.value === "state"))) return false;
			seen.add(statement);
			return this.#anyActs(origin.module, statement.uses, seen);
		});
	}

	/** A variable is not its module's alone if it is another name for something, or a handle on what lies outside. */
	#isOwnValue(origin: Origin): boolean {
		const isShared = ({ value, uses }: Statement) =>
			value === "alias" ||
			(value === "state" && uses.some((use) => use.isEager && this.#givesHandle(origin.module, use)));
		return this.#isOwn(origin) && !statementsAt(origin).some(isShared);
	}

	#givesHandle(module: Module, use: NameUse): boolean {
		const givesOne = (resolution: Resolution) => hasTrait(this.#graph, resolution, "givesHandle");
		return use.runs === "call" && resolve(this.#graph, module, use).some(givesOne);
	}

	/** Judges a function, and those that it calls, without the functions that lie deeper than `depth` in it. */
	#actsToDepth(origin: Origin, depth: number, seen: Set<Statement>): boolean {
		const { module } = origin;
		return statementsAt(origin).some((statement) => {
			if (seen.has(statement)) return false;
			seen.add(statement);
			const changesArgument = (statement.argumentChangeDepth ?? Number.POSITIVE_INFINITY) <= depth;
			if (statement.value || changesArgument || this.#importsInside(module, statement)) return true;
			const running = statement.uses.filter((use) => (use.depth ?? 0) <= depth && (!use.isEager || use.runs));
			return running.some((use) => {
				const callees = use.runs && !use.further ? resolve(this.#graph, module, use) : [];
				const [callee] = callees;
				if (callees.length === 1 && callee?.kind === "project" && callee.members.length === 0)
					// What the callee gives may be the decorator, so it is followed as deep as a factory.
					return this.#actsToDepth(callee, depth, seen);
				return this.#acts(module, use, true, new Set());
			});
		});
	}

	#anyActs(module: Module, uses: readonly NameUse[], seen: Set<Statement>): boolean {
		const callsOurs = uses.some(({ name, path, runs }) => runs === "call" && this.#graph.originOf(module, name, path));
		return uses.some((use) => this.#acts(module, use, callsOurs, seen));
	}

	#acts(module: Module, use: NameUse, callsOurs: boolean, seen: Set<Statement>): boolean {
		const { name, path, runs, isWrite, isMutated, isCalled } = use;
		const goesOn = use.further?.some((method) => !this.#graph.system.effects.readers.has(method));
		const escapes = use.escapes && !use.isEager && path.length === 0;
		if (!use.isType && (this.#getterActs(module, use, seen) || this.#methodsAct(module, use, seen))) return true;
		if (use.isType || use.isDeleted || !(runs || isWrite || isMutated || isCalled || goesOn || escapes)) return false;
		const origin = this.#graph.originOf(module, name, path);
		// A pure library's builders are chained for their value. A chain whose value is dropped does something else.
		const isDropped = goesOn && use.isDiscarded && scopeOf(module).imported.has(name);
		// What a function does with a handle in a local variable is not followed.
		if (!use.isEager && this.#givesHandle(module, use) && !use.further) return true;
		const resolutions = resolve(this.#graph, module, use);
		if (!origin || (runs && resolutions.every(({ kind }) => kind !== "project"))) {
			const isPure = resolutions.every((each) => hasTrait(this.#graph, each, "pure"));
			return runs || goesOn ? Boolean(isDropped) || !isPure : Boolean(isWrite || isMutated);
		}
		const declaring = statementsAt(origin);
		const holdsState = declaring.some(({ value }) => value === "state");
		const isOwn = this.#isOwnValue(origin);
		if (isWrite || isMutated) return !isOwn;
		if (goesOn && !isOwn) return true;
		// What a function does to its arguments, or to a value by another name, is not followed.
		if (!runs) return Boolean((callsOurs && isCalled) || escapes) && holdsState && !isOwn;
		if (runs !== "base" && path.length > 0 && path.at(-1) !== origin.name)
			return !isOwn && (Boolean(use.isDecorator) || !this.#graph.system.effects.readers.has(path.at(-1) as string));
		if (runs === "metaclass" || (holdsState && (runs === "base" || !isOwn))) return true;
		return declaring.some((statement) => {
			if (seen.has(statement)) return false;
			seen.add(statement);
			if (statement.watchesSubclasses || (runs === "call" && this.#importsInside(origin.module, statement)))
				return true;
			const inner = statement.uses.flatMap((each): NameUse[] => {
				if (statement.value === "alias") return each.isEager ? [{ ...each, runs }] : [];
				if (runs === "base") return each.isEager && (each.runs === "base" || each.runs === "metaclass") ? [each] : [];
				return isInherited(each) ? [{ ...each, runs }] : each.isEager ? [] : [each];
			});
			return this.#anyActs(origin.module, inner, seen);
		});
	}

	/** The type of a value is not known, so a getter is sought in its declaration and in the classes that make it. */
	#getterActs(module: Module, { name, path, runs }: NameUse, seen: Set<Statement>): boolean {
		const read = runs ? path.slice(0, -1) : path;
		const origin = read.length > 0 ? this.#graph.originOf(module, name, path) : undefined;
		if (!origin) return false;
		const makers = statementsAt(origin).flatMap((statement): [Module, Statement][] => [
			[origin.module, statement],
			...statement.uses.filter((use) => use.isEager && use.runs).flatMap((use) => this.ancestorsOf(origin.module, use)),
		]);
		return makers.some(([home, statement]) => {
			if (seen.has(statement) || !statement.getters?.some((getter) => read.includes(getter))) return false;
			seen.add(statement);
			const deferred = statement.uses.filter(({ isEager }) => !isEager);
			return this.#anyActs(home, deferred, seen);
		});
	}

	/** What a function imports for itself is in no module's scope, so its uses are not followed. */
	#importsInside({ facts, resolved }: Module, { start, end }: Statement): boolean {
		const isPure = ({ module, bindings }: Import) =>
			bindings.every(({ imported }) => this.#graph.system.effects.has("pure", { module, name: imported }));
		return facts.imports.some(
			(entry) =>
				entry.level === "nested" &&
				!entry.isType &&
				start <= entry.start &&
				entry.end <= end &&
				(this.#graph.view.isOurs(resolved.get(entry.module) ?? "") || !isPure(entry)),
		);
	}
}

const isInherited = ({ isEager, runs, isBase }: NameUse) => isEager && (runs === "base" || Boolean(isBase));

const leadingUse = ({ start, uses }: Statement) => uses.find((use) => use.start === start);
