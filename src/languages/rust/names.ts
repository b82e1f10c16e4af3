// What Rust makes of a name.
const KEYWORDS =
	`as async await break const continue crate dyn else enum extern false fn for if impl in let loop match mod
	move mut pub ref return self Self static struct super trait true type unsafe use where while abstract become box do
	final macro override priv try typeof unsized virtual yield _`.split(/\s+/);
const PRIMITIVE = /^([iu](8|16|32|64|128|size)|f(16|32|64|128)|bool|char|str)$/;
const PRELUDE_BY_MODULE = {
	marker: "Copy Send Sized Sync Unpin",
	ops: "Drop Fn FnMut FnOnce AsyncFn AsyncFnMut AsyncFnOnce",
	mem: "drop size_of size_of_val align_of align_of_val",
	boxed: "Box",
	borrow: "ToOwned",
	clone: "Clone",
	cmp: "PartialEq PartialOrd Eq Ord",
	convert: "AsRef AsMut Into From TryFrom TryInto",
	default: "Default",
	future: "Future IntoFuture",
	iter: "Iterator Extend IntoIterator DoubleEndedIterator ExactSizeIterator FromIterator",
	option: "Option",
	"option::Option": "Some None",
	result: "Result",
	"result::Result": "Ok Err",
	string: "String ToString",
	vec: "Vec",
};

/** The names that need no import, each with its path below `std`. */
export const PRELUDE = new Map(
	Object.entries(PRELUDE_BY_MODULE).flatMap(([module, names]) =>
		names.split(" ").map((name) => [name, `${module}::${name}`] as const),
	),
);
export const STANDARD_MACROS =
	`assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert debug_assert_eq
	debug_assert_ne env eprint eprintln file format format_args include include_bytes include_str line matches module_path
	option_env panic print println stringify thread_local todo unimplemented unreachable vec write writeln Debug Hash`.split(
		/\s+/,
	);
export const STANDARD_CRATES = ["std", "core", "alloc"];

export const isPrimitive = (name: string): boolean => PRIMITIVE.test(name);
export const isCapitalised = (name: string): boolean => /^\p{Lu}/u.test(name);

export function invalidName(name: string): string | undefined {
	if (KEYWORDS.includes(name)) return "it is a keyword";
	return /^(r#)?[\p{ID_Start}_]\p{ID_Continue}*$/u.test(name) ? undefined : "it is not an identifier";
}
