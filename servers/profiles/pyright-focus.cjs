// Preloaded into the bundled pyright. A request for diagnostics may give a `focus`, spans of its file: the checker then
// passes over the functions and classes that hold none. They still declare and infer all that they did.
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

function narrowChecker(Checker) {
	wrap(Checker, "check", ({ _fileInfo: { fileUri: uri } }, proceed) => {
		const focus = asked.get(uri.key);
		if (focus) narrowed.set(uri.key, { uri, focus });
		else narrowed.delete(uri.key);
		return proceed();
	});
	for (const name of ["visitFunction", "visitClass"])
		wrap(Checker, name, ({ _fileInfo: { fileUri } }, proceed, node) => {
			const overlaps = ({ start, end }) => start <= node.start + node.length && node.start <= end;
			return (narrowed.get(fileUri.key)?.focus.some(overlaps) ?? true) && proceed();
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
