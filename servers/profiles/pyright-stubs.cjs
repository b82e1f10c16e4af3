// Preloaded into pyright. Whenever a file comes or goes, pyright parses and binds every file again, because any import may
// lead elsewhere. That takes in its stubs of the standard library, which cost far more than a small change does.
// This keeps those stubs, as pyright itself does across an edit, for as long as their imports lead to the same stubs.
const { whenDefined } = require("./pyright-classes.cjs");

const STANDARD_LIBRARY = "/dist/typeshed-fallback/stdlib/";

const isStandardStub = ({ uri }) => uri.getPath().includes(STANDARD_LIBRARY);
const filesOf = ({ resolvedUris }) => resolvedUris.map(({ key }) => key).join("\n");

/** A project can put a stub of its own in place of a standard one. */
function importsOnlyStandardStubs({ program, importResolver, configOptions }) {
	const confirmed = new Set();
	for (const { uri, sourceFile } of program.getSourceFileInfoList().filter(isStandardStub)) {
		for (const known of sourceFile.getImports()) {
			const knownFiles = filesOf(known);
			const key = `${known.importName}\n${knownFiles}`;
			if (known.isRelative || confirmed.has(key)) continue;
			if (known.isImportFound && !known.isStdlibTypeshedFile) return false;
			const name = { leadingDots: 0, nameParts: known.importName.split(".") };
			const present = importResolver.resolveImport(uri, configOptions.findExecEnvironment(uri), name);
			if (filesOf(present) !== knownFiles) return false;
			confirmed.add(key);
		}
	}
	return true;
}

whenDefined("BackgroundAnalysisProgram", ({ BackgroundAnalysisProgram, InvalidatedReason }) => {
	const invalidateAll = BackgroundAnalysisProgram.prototype.invalidateAndForceReanalysis;
	const pending = new Set();

	function invalidateAllButStubs(analysis) {
		pending.delete(analysis);
		const { program, importResolver } = analysis;
		importResolver.invalidateCache();
		const keepsStubs = importsOnlyStandardStubs(analysis);
		for (const file of program.getSourceFileInfoList())
			if (!keepsStubs || !isStandardStub(file)) file.sourceFile.markDirty();
		program._createNewEvaluator();
	}

	BackgroundAnalysisProgram.prototype.invalidateAndForceReanalysis = function (reason, ...rest) {
		if (reason !== InvalidatedReason.SourceWatcherChanged) return invalidateAll.call(this, reason, ...rest);
		// One message may name a thousand files. This runs once for all of them, before the next message is read.
		if (!pending.has(this)) process.nextTick(invalidateAllButStubs, this);
		pending.add(this);
	};
});
