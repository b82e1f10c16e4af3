// How each language looks a name up by a string. A call is told by its callee's text.

export interface LookupSyntax {
	/** Text without which a file has no lookup. */
	sign: RegExp;
	/** Functions that take the receiver and then the name. */
	functions?: RegExp;
	/** Methods of the receiver that take the name. */
	methods?: RegExp;
	/** Functions that take the name, and are given the receiver later. */
	getters?: RegExp;
	/** Functions that take a name of the caller's own module. */
	evaluators?: RegExp;
	/** Calls and attributes that give a receiver's names as a dictionary. Without it, any value can be indexed by them. */
	tables?: RegExp;
	/** Calls and attributes that give what has the same members as their operand, such as its class. */
	reflections?: RegExp;
	/** Expressions that give the enclosing class or its instance, the file's own module, and the global object. */
	own?: RegExp;
	module?: RegExp;
	global?: RegExp;
}

const script: LookupSyntax = {
	sign: /\[|\bReflect\./,
	functions: /^(Reflect\.(get|has|set|deleteProperty)|Object\.(hasOwn|getOwnPropertyDescriptor))$|\.spyOn$/,
	reflections: /(^|\.)(prototype|constructor|getPrototypeOf)$/,
	own: /^(this|super)$/,
	module: /^(module\.)?exports$/,
	global: /^(globalThis|window|global)$/,
};

export const LOOKUP_SYNTAX: Record<string, LookupSyntax> = {
	javascript: script,
	typescript: script,
	tsx: script,
	python: {
		sign: /attr|\b(globals|locals|vars|eval|methodcaller|patch\.object)\(|__dict__/,
		functions: /(^|\.)((get|has|set|del)attr|getattr_static|patch\.object)$/,
		methods: /\.(__getattribute__|__getattr__)$/,
		getters: /(^|\.)(attrgetter|methodcaller)$/,
		evaluators: /^eval$/,
		tables: /^(vars|globals|locals)$|\.__dict__$/,
		reflections: /^type$|\.__class__$/,
		own: /^(self|cls|super\(.*\))$/,
		module: /^((globals|locals|vars)\(\)|(sys\.)?modules\[__name__\]|(importlib\.)?import_module\(__name__\))$/,
	},
	go: { sign: /ByName\(/, methods: /\.(Method|Field)ByName$/ },
	java: {
		sign: /\bget(Declared)?(Method|Field)\(/,
		methods: /\.get(Declared)?(Method|Field)$/,
		own: /^(this\.)?getClass\(\)$/,
	},
};
