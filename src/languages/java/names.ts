// What Java makes of a name.
const KEYWORDS = `abstract assert boolean break byte case catch char class const continue default do double else enum
	extends false final finally float for goto if implements import instanceof int interface long native new null package
	private protected public return short static strictfp super switch synchronized this throw throws transient true try
	void volatile while _`.split(/\s+/);

const ERRORS = `AbstractMethod Assertion ClassCircularity ClassFormat ExceptionInInitializer IllegalAccess
	IncompatibleClassChange Instantiation Internal Linkage NoClassDefFound NoSuchField NoSuchMethod OutOfMemory StackOverflow
	Unknown UnsatisfiedLink UnsupportedClassVersion Verify VirtualMachine`;
const EXCEPTIONS = `Arithmetic ArrayIndexOutOfBounds ArrayStore ClassCast ClassNotFound CloneNotSupported IllegalAccess
	IllegalArgument IllegalCaller IllegalMonitorState IllegalState IllegalThreadState IndexOutOfBounds Instantiation
	Interrupted Match NegativeArraySize NoSuchField NoSuchMethod NullPointer NumberFormat ReflectiveOperation Runtime Security
	StringIndexOutOfBounds TypeNotPresent UnsupportedOperation`;
const OTHERS = `Appendable AutoCloseable Boolean Byte CharSequence Character Class ClassLoader ClassValue Cloneable
	Comparable Deprecated Double Enum Error Exception Float FunctionalInterface InheritableThreadLocal Integer Iterable Long
	Math Module ModuleLayer Number Object Override Package Process ProcessBuilder ProcessHandle Readable Record Runnable
	Runtime RuntimePermission SafeVarargs ScopedValue SecurityManager Short StackTraceElement StackWalker StrictMath String
	StringBuffer StringBuilder SuppressWarnings System Thread ThreadDeath ThreadGroup ThreadLocal Throwable Void`;

/** The types that need no import. */
export const JAVA_LANG: ReadonlySet<string> = new Set([
	...ERRORS.split(/\s+/).map((name) => `${name}Error`),
	...EXCEPTIONS.split(/\s+/).map((name) => `${name}Exception`),
	...OTHERS.split(/\s+/),
]);

export function invalidName(name: string): string | undefined {
	if (KEYWORDS.includes(name)) return "it is a keyword";
	return /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name) ? undefined : "it is not an identifier";
}

export const looksLikeType = (name: string): boolean => /^\p{Lu}/u.test(name);
