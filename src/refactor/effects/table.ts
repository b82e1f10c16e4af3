// What a language knows about its libraries. A name that is not listed may do anything.

/** What a library offers. The module of a global is empty, and the name of a member is dotted. */
export interface LibraryName {
	module: string;
	name: string;
}

export type Trait =
	/** A call of it does nothing but give a value. */
	| "pure"
	/** That value stands for something outside the program's own values, as a logger or a path does. */
	| "givesHandle"
	/** As a base or a class's decorator, it calls no ordinary method of the class while an object is made. */
	| "constructsAlone"
	/** It gives the same object to all who pass the same name. */
	| "looksUpByName"
	/** As a decorator or an annotation, it does not make a declaration run or count without being named. */
	| "inert"
	/** As a decorator, it passes each call on as it is. */
	| "transparent"
	/** As a decorator, it works the same inside and outside a class. */
	| "portable"
	/** As a decorator or a base, it reads no annotations. */
	| "ignoresAnnotations"
	/** As a class's decorator, it reads the annotations of the fields and not those of the methods. */
	| "readsFields"
	/** It reads the annotations of what it is given. */
	| "inspects"
	/** It is a type that can be evaluated in an annotation, with arguments and in a union too. */
	| "evaluates"
	/** As a class's decorator, it makes a test for the class ask an object for each of its members. */
	| "testsMembers"
	/** It takes an async function, as an argument or by decorating it, as well as it takes a plain one. */
	| "awaits"
	/** As a test's decorator, it has the test run on an event loop. */
	| "runsAsyncTests"
	/** Given a function by name, it only looks at its calls or sets what a mock of it does. */
	| "watchesCalls"
	/** As a decorator, it offers the function to those that ask for its name. */
	| "injects"
	/** As a decorator or a base, it lets the project's strings and templates reach the declaration by its name. */
	| "registersName"
	/** It uses the name of what it decorates, makes or is given outside the code, for a command or a column, unless it is told another. */
	| "publishesName"
	/** The name that it publishes begins with that of the module, unless it is told another. */
	| "publishesModule"
	/** As a decorator, it does so with the names of the function's parameters. */
	| "publishesParameters"
	/** The keys that it is given, or as a base the fields of its class, are those of data outside the program. */
	| "describesData"
	/** As a field's value or as a base, it lets queries and lists name the members by keywords and strings. */
	| "isQueried"
	/** As a base, it names a table after the class. */
	| "namesTable";

/** By module, the names with blanks between them. A name includes its members, and `*` is all of a module. */
type Names = Record<string, string>;

export class EffectTable {
	readonly #names = new Map<string, Set<string>>();
	/** Methods that leave their receiver as it is. They go by name, since the receiver's type is not known. */
	readonly readers: ReadonlySet<string>;
	/** The members of a property that decorate its other accessors. */
	readonly accessors: ReadonlySet<string>;

	constructor(traits: Partial<Record<Trait, Names>>, methods: { readers?: string; accessors?: string } = {}) {
		for (const [trait, modules] of Object.entries(traits)) {
			const keys = Object.entries(modules).flatMap(([module, names]) =>
				wordsOf(names).map((name) => keyOf({ module, name: name === "*" ? "" : name })),
			);
			this.#names.set(trait, new Set(keys));
		}
		this.readers = new Set(wordsOf(methods.readers));
		this.accessors = new Set(wordsOf(methods.accessors));
	}

	has(trait: Trait, library: LibraryName): boolean {
		const parts = keyOf(library).split(".");
		return parts.some((_, index) => this.#names.get(trait)?.has(parts.slice(0, index + 1).join(".")));
	}

	lists(trait: Trait): boolean {
		return this.#names.has(trait);
	}

	hasExactly(trait: Trait, library: LibraryName): boolean {
		return this.#names.get(trait)?.has(keyOf(library)) ?? false;
	}
}

const wordsOf = (list = "") => list.split(/\s+/).filter(Boolean);

/** The member `path` of `os` and the module `os.path` are one thing, and get one key. */
function keyOf({ module, name }: LibraryName): string {
	const owner = module.replace(/^node:/, "");
	return name === "" ? owner : `${owner}.${name}`;
}
