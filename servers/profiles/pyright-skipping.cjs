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
/** By the key of its URI, each file whose stored diagnostics leave something out. */
const partlyChecked = new Map();

whenDefined("LanguageServerBase", ({ LanguageServerBase: { prototype } }) => {
	const { onDiagnostics } = prototype;
	prototype.onDiagnostics = function (params, token) {
		requestedLines.set(token, new Set(params.skippedLines));
		return onDiagnostics.call(this, params, token);
	};
});

/** The evaluator reports an error only as it first works out a type, so it has to start again too. */
function forgetPartialChecks(program) {
	for (const { uri } of partlyChecked.values())
		program.getSourceFile(uri)?.markReanalysisRequired(false, program._analyzerNodeInfoContext);
	program._createNewEvaluator();
	partlyChecked.clear();
}

whenDefined("Program", ({ Program: { prototype } }) => {
	const { analyzeFileAndGetDiagnostics } = prototype;
	prototype.analyzeFileAndGetDiagnostics = function (uri, token) {
		const lines = requestedLines.get(token) ?? NONE;
		const leftOut = partlyChecked.get(uri.key)?.lines ?? NONE;
		if (!leftOut.isSubsetOf(lines) && !this.getSourceFile(uri)?.isCheckingRequired()) forgetPartialChecks(this);
		request = { uri, lines };
		try {
			return analyzeFileAndGetDiagnostics.call(this, uri, token);
		} finally {
			request = undefined;
		}
	};
});

whenDefined("Checker", ({ Checker: { prototype } }) => {
	const { check } = prototype;
	prototype.check = function () {
		const { fileUri, diagnosticRuleSet } = this._fileInfo;
		const needsAll = WHOLE_FILE_RULES.some((rule) => diagnosticRuleSet[rule] === "error");
		this.skippedLines = request?.uri.key === fileUri.key && !needsAll ? request.lines : NONE;
		if (this.skippedLines.size > 0) partlyChecked.set(fileUri.key, request);
		else partlyChecked.delete(fileUri.key);
		return check.call(this);
	};
	for (const method of ["visitFunction", "visitClass"]) {
		const visit = prototype[method];
		prototype[method] = function (node) {
			const line = this._fileInfo.lines.getItemAtPosition(node.d.name.start);
			return !this.skippedLines.has(line) && visit.call(this, node);
		};
	}
});
