// The calls and decorators that do nothing but give a value.
import { namesUnder, type PureNames } from "../../../refactor/move-symbol/purity.ts";

const isPureGlobal = namesUnder(`
	AbortController Array ArrayBuffer BigInt Boolean Buffer DataView Date Error Headers Intl JSON Map Math Number Promise Proxy
	RangeError RegExp Set String Symbol TextDecoder TextEncoder TypeError URL URLSearchParams WeakMap WeakRef WeakSet
	Object.create Object.entries Object.freeze Object.fromEntries Object.hasOwn Object.is Object.keys Object.prototype Object.values
	decodeURIComponent encodeURIComponent isFinite isNaN parseFloat parseInt process.cwd process.env require structuredClone`);

const isPureImport = namesUnder(`
	async_hooks.AsyncLocalStorage events.EventEmitter module.createRequire os path url util
	@angular/core @emotion/styled @nestjs/common @reduxjs/toolkit @sinclair/typebox class-variance-authority clsx debug express.Router
	preact react styled-components typebox valibot vue.computed vue.defineComponent vue.reactive vue.ref yup zod zustand`);

export const pureNames: PureNames = {
	has: (name, isGlobal) =>
		isGlobal
			? isPureGlobal(name) || /^(Big)?(Ui|I)nt\d+Array$|^Float\d+Array$/.test(name)
			: isPureImport(name.replace(/^node:/, "")),
	readers: new Set(
		`array at bind concat entries every extend filter find flat flatMap get has includes indexOf join keys map merge nullable
		omit optional partial pick reduce replace slice some split startsWith test toLowerCase toString toUpperCase trim values`.split(
			/\s+/,
		),
	),
};
