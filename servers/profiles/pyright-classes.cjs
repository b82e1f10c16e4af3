// The way in to pyright's inner classes, for the scripts that are preloaded into it.
// They rely on how those classes are written, so package.json names one exact version.
const { modules } = require("pyright/dist/pyright-internal.js");

// The bundler calls a module's exports `t`.
const exporting = (className) => new RegExp(`\\bt\\.${className}=(class\\b|\\w+[,;}])`);
const sources = Object.entries(modules).map(([id, define]) => ({ id, text: String(define) }));

/** Calls `amend` with the exports of the bundled module that defines the class, once pyright loads it. */
exports.whenDefined = (className, amend) => {
	const pattern = exporting(className);
	const { id } = sources.find(({ text }) => pattern.test(text));
	const define = modules[id];
	modules[id] = function (module, ...rest) {
		define.call(this, module, ...rest);
		amend(module.exports);
	};
};
