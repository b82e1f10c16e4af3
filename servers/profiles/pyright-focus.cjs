// Preloaded into the bundled pyright. A request for diagnostics may give a `focus`, spans of its file: the checker then
// passes over the statements that hold none, and over the heads around a function's body that does. They still declare and
// infer all that they did.
const { dirname, join } = require("node:path");

/** By file: the focus that was last asked for, and that of the last check if it had one. */
const asked = new Map();
const narrowed = new Map();

function wrap({ prototype }, name, around) {
	const original = prototype[name];
	prototype[name] = function (...inputs) {
		return around(this, () => original.apply(this, inputs), ...inputs);
	};
}

/** What is wrong with a member of a class is found in checking the head of the class. */
function isInFunctionBody({ d: { suite, params } }, span) {
	if (!suite || span.start <= suite.start || span.end > suite.start + suite.length) return false;
	return params !== undefined || suite.d.statements.some((member) => isInFunctionBody(member, span));
}

function narrowChecker(Checker) {
	wrap(Checker, "check", ({ _fileInfo: { fileUri: uri } }, proceed) => {
		const focus = asked.get(uri.key);
		if (focus) narrowed.set(uri.key, { uri, focus });
		else narrowed.delete(uri.key);
		return proceed();
	});
	const spansOn = ({ _fileInfo: { fileUri } }, node) =>
		narrowed.get(fileUri.key)?.focus.filter(({ start, end }) => start <= node.start + node.length && node.start <= end);
	wrap(Checker, "walk", (checker, proceed, node) => {
		if (!node.parent?.d.statements || spansOn(checker, node)?.length !== 0) proceed();
	});
	for (const name of ["visitFunction", "visitClass"])
		wrap(Checker, name, (checker, proceed, node) => {
			if (!spansOn(checker, node)?.every((span) => isInFunctionBody(node, span))) return proceed();
			checker.walk(node.d.suite);
			checker._scopedNodes.push(node);
			return false;
		});
}

function takeFocus(Server) {
	wrap(Server, "onDiagnostics", async (server, proceed, { textDocument, focus }) => {
		const uri = server.convertLspUriStringToUri(textDocument.uri);
		const { service } = await server.getWorkspaceForFile(uri);
		const [last, isKept] = [narrowed.get(uri.key), service.getSourceFile(uri)?.isCheckingRequired() === false];
		asked.set(uri.key, focus);
		// It would answer with what it kept of the narrow check. Each dismissal makes it start over, so all go at once.
		if (last && isKept && JSON.stringify(last.focus) !== JSON.stringify(focus)) {
			const uris = [...narrowed.values()].map((each) => each.uri);
			service.backgroundAnalysisProgram.program.markFilesDirty(uris, true);
			narrowed.clear();
		}
		return proceed();
	});
}

const { modules } = require(join(dirname(process.argv[1]), "dist", "pyright-internal.js"));
for (const [id, define] of Object.entries(modules))
	modules[id] = function (module, exports, load) {
		define.call(this, module, exports, load);
		if (exports.Checker) narrowChecker(exports.Checker);
		if (exports.LanguageServerBase) takeFocus(exports.LanguageServerBase);
	};
