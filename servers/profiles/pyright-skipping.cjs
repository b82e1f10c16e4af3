// Preloaded into pyright. It checks a file as a whole, though a change seldom reaches more than a few of its functions.
// This lets a request for diagnostics list, as `skippedLines`, the functions and classes that need no check, each by the
// line of its name. Their types are still worked out where other code needs them.
const { whenDefined } = require("./pyright-classes.cjs");

/** These find what no code uses, so they need to see all of it. */
const WHOLE_FILE_RULES = [
	"reportUnusedImport",
	"reportUnusedClass",
	"reportUnusedFunction",
	"reportUnusedVariable",
	"reportUnnecessaryTypeIgnoreComment",
];
const NONE = new Set();

/** By each request's cancellation token, which is all of it that reaches the program. */
const requestedLines = new WeakMap();
/** The request that is being answered. */
let request;
/** By the key of each file's URI, what its last check left out and what it found, unless that was a whole check. */
const partialChecks = new Map();

whenDefined("LanguageServerBase", ({ LanguageServerBase: { prototype } }) => {
	const { onDiagnostics } = prototype;
	prototype.onDiagnostics = function (params, token) {
		requestedLines.set(token, new Set(params.skippedLines));
		return onDiagnostics.call(this, params, token);
	};
});

whenDefined("Program", ({ Program: { prototype } }) => {
	const { analyzeFileAndGetDiagnostics } = prototype;
	prototype.analyzeFileAndGetDiagnostics = function (uri, token) {
		const lines = requestedLines.get(token) ?? NONE;
		const file = this.getSourceFile(uri);
		const earlier = file?.isCheckingRequired() === false ? partialChecks.get(uri.key) : undefined;
		if (earlier && !earlier.lines.isSubsetOf(lines)) file._writableData.isCheckingNeeded = true;
		request = { uri, lines, earlierErrors: earlier?.errors };
		try {
			const diagnostics = analyzeFileAndGetDiagnostics.call(this, uri, token);
			const { leftOut = [] } = partialChecks.get(uri.key) ?? {};
			// Working out a type there may have shown some of the errors by the way.
			const isLeftOut = ({ range: { start } }) =>
				leftOut.some(({ first, last }) => first <= start.line && start.line <= last);
			return diagnostics.filter((each) => !isLeftOut(each));
		} finally {
			request = undefined;
		}
	};
});

whenDefined("Checker", ({ Checker: { prototype } }) => {
	const { check } = prototype;
	prototype.check = function () {
		const { fileUri, diagnosticRuleSet, diagnosticSink } = this._fileInfo;
		const { lines = NONE, earlierErrors = [] } = request?.uri.key === fileUri.key ? request : {};
		const needsAll = WHOLE_FILE_RULES.some((rule) => diagnosticRuleSet[rule] === "error");
		this.skipping = { lines: needsAll ? NONE : lines, leftOut: [] };
		// The evaluator reports an error only as it first works out a type.
		for (const error of earlierErrors) diagnosticSink.addDiagnostic(error);
		check.call(this);
		if (this.skipping.leftOut.length === 0) partialChecks.delete(fileUri.key);
		else partialChecks.set(fileUri.key, { ...this.skipping, errors: diagnosticSink.getErrors() });
	};
	for (const method of ["visitFunction", "visitClass"]) {
		const visit = prototype[method];
		prototype[method] = function (node) {
			const lineAt = (offset) => this._fileInfo.lines.getItemAtPosition(offset);
			const first = lineAt(node.d.name.start);
			if (!this.skipping.lines.has(first)) return visit.call(this, node);
			this.skipping.leftOut.push({ first, last: lineAt(node.start + node.length - 1) });
			return false;
		};
	}
});
