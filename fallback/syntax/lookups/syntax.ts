// How a language looks a name up by a string. A call is told by its callee's text.

export interface LookupSyntax {
	/** Text without which a file has no lookup. */
	sign: RegExp;
	/** Text without which no class in a file looks up its own members. */
	ownSign?: RegExp;
	/** Texts without one of which no code in a file looks up its module's names by a key that may be any. */
	moduleSigns?: string[];
	/** Functions that take the receiver and then the name. */
	functions?: RegExp;
	/** Methods of the receiver that take the name. */
	methods?: RegExp;
	/** Functions that take the name, and are given the receiver later. */
	getters?: RegExp;
	/** Functions that take a name of the caller's own scope. */
	evaluators?: RegExp;
	/** Calls and attributes that give a receiver's names as a dictionary. Without it, any value can be indexed by them. */
	tables?: RegExp;
	/** Calls and attributes that give what has the same members as their operand, such as its class. */
	reflections?: RegExp;
	/** Expressions that give the enclosing class or its instance, the file's own module, and the global object. */
	own?: RegExp;
	module?: RegExp;
	global?: RegExp;
	/** Expressions that give the names of the scope around them, which may be a function's. */
	scope?: RegExp;
}
