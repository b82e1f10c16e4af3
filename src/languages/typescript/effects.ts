// What the libraries of TypeScript and JavaScript are known to do.
import { EffectTable } from "../../refactor/effects/table.ts";

const TESTS = "it test before after beforeEach afterEach beforeAll afterAll";
const TIMERS = "setTimeout setImmediate";
const MOCKS = "expect vi.mocked jest.mocked";

const GRAPHQL = "Field FieldResolver InputType Mutation ObjectType Query ResolveField Subscription";

export const effects = new EffectTable(
	{
		awaits: {
			"": `${TESTS} ${TIMERS} queueMicrotask process.nextTick Deno.test`,
			"@jest/globals": TESTS,
			"@nestjs/common": "Get Post Put Patch Delete All HttpCode Header UseGuards UseInterceptors UsePipes",
			ava: "default serial before after beforeEach afterEach",
			"bun:test": TESTS,
			mocha: TESTS,
			test: `default ${TESTS}`,
			timers: TIMERS,
			vitest: `${TESTS} bench`,
		},
		watchesCalls: { "": MOCKS, "@jest/globals": MOCKS, "bun:test": MOCKS, vitest: MOCKS },
		pure: {
			"": `AbortController Array ArrayBuffer BigInt Boolean Buffer DataView Date Error Headers Intl JSON Map Math Number
				Promise Proxy RangeError RegExp Set String Symbol SyntaxError TextDecoder TextEncoder TypeError URL
				URLSearchParams WeakMap WeakRef WeakSet
				Int8Array Int16Array Int32Array Uint8Array Uint16Array Uint32Array Uint8ClampedArray BigInt64Array
				BigUint64Array Float16Array Float32Array Float64Array
				Object.create Object.entries Object.freeze Object.fromEntries Object.getOwnPropertyDescriptor
				Object.getOwnPropertyNames Object.getPrototypeOf Object.hasOwn Object.is Object.keys Object.prototype Object.values
				decodeURIComponent encodeURIComponent isFinite isNaN parseFloat parseInt require structuredClone
				crypto.randomUUID performance.now process.argv.includes process.argv.slice process.cwd process.env`,
			async_hooks: "AsyncLocalStorage",
			crypto: "createHash createHmac randomBytes randomInt randomUUID",
			events: "EventEmitter",
			module: "createRequire",
			os: "*",
			path: "*",
			url: "*",
			util: "*",
			"@angular/core": "*",
			"@emotion/styled": "*",
			"@nestjs/common": "*",
			"@reduxjs/toolkit": "*",
			"@sinclair/typebox": "*",
			"class-variance-authority": "*",
			clsx: "*",
			debug: "*",
			express: "Router",
			"lru-cache": "LRUCache",
			preact: "*",
			react: "*",
			"styled-components": "*",
			typebox: "*",
			valibot: "*",
			vue: "computed defineComponent reactive ref",
			yup: "*",
			zod: "*",
			zustand: "*",
		},
		constructsAlone: { "": "Array Error RangeError SyntaxError TypeError", events: "EventEmitter" },
		inert: {
			"@angular/core": "Injectable Input Output",
			"@nestjs/common": "Injectable",
			"core-decorators": "deprecated override",
			mobx: "action computed observable override",
		},
		describesData: {
			"@sinclair/typebox": "*",
			"@t3-oss/env-core": "createEnv",
			"@t3-oss/env-nextjs": "createEnv",
			arktype: "type",
			citty: "defineCommand",
			envalid: "cleanEnv",
			joi: "*",
			mongoose: "Schema",
			superstruct: "*",
			typebox: "*",
			valibot: "*",
			yup: "*",
			zod: "*",
			"zod/mini": "*",
			"zod/v3": "*",
			"zod/v4": "*",
		},
		publishesName: {
			"@mikro-orm/core": "Entity PrimaryKey Property",
			"@nestjs/graphql": GRAPHQL,
			"@nestjs/mongoose": "Prop",
			"class-transformer": "Expose",
			"class-validator": "*",
			"drizzle-orm/mysql-core": "mysqlTable",
			"drizzle-orm/pg-core": "pgTable",
			"drizzle-orm/sqlite-core": "sqliteTable",
			"lit/decorators.js": "property",
			"sequelize-typescript": "Column Table",
			"type-graphql": GRAPHQL,
			typeorm: "Column CreateDateColumn DeleteDateColumn Entity PrimaryColumn PrimaryGeneratedColumn UpdateDateColumn",
		},
	},
	{
		readers: `array at bind concat entries every extend filter find flat flatMap get has includes indexOf join keys map merge
			nullable omit optional partial pick reduce replace slice some split startsWith test toLowerCase toString toUpperCase
			trim values`,
	},
);
