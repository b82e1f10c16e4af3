// A single-file component taken apart: its scripts, and the code that its template holds.
import type { Span } from "../../../../text/lines.ts";
import { readExpression, type TemplateName } from "./expressions.ts";

export const COMPONENT_EXTENSIONS = [".vue", ".svelte", ".astro"];

export const isComponent = (path: string): boolean => COMPONENT_EXTENSIONS.some((ending) => path.endsWith(ending));

export interface Markup {
	scripts: Span[];
	/** The scripts at their own offsets, with all else blank. */
	code: string;
	language: "typescript" | "tsx";
	/** The names that the template and the styles may take from the scripts. */
	names: TemplateName[];
	/** The `src` values that a bundler resolves as imports. */
	sources: Span[];
	/** Attribute values that are not code. */
	strings: Span[];
	styles: Span[];
}

const FRONTMATTER = /^(?:\s|<!--[\s\S]*?-->)*---(?<code>[\s\S]*?\n)[ \t]*---/d;
const TAG = /<\/?([A-Za-z][^\s/>{]*)/y;
const ATTRIBUTE = /([^\s=>{"'/]+)(\s*=\s*)?/y;
const BARE_VALUE = /[^\s>]*/y;
// Vue takes `<card>` for `Card`, unless the browser has such an element.
const ELEMENT =
	/^(a|article|aside|audio|button|canvas|code|data|details|dialog|div|footer|form|header|image|input|label|link|main|map|menu|meter|nav|option|output|p|path|picture|progress|search|section|select|slot|source|span|summary|table|template|text|textarea|time|title|video)$/;

const camelCase = (name: string) => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
export const pascalCase = (name: string) => camelCase(`-${name}`);

export const markupOf = (path: string, text: string): Markup => new Reader(path, text).read();

class Reader {
	readonly #text: string;
	readonly #kind: string;
	readonly #markup: Markup;

	constructor(path: string, text: string) {
		this.#text = text;
		this.#kind = path.slice(path.lastIndexOf(".") + 1);
		this.#markup = { scripts: [], code: "", language: "typescript", names: [], sources: [], strings: [], styles: [] };
	}

	read(): Markup {
		const text = this.#text;
		const markup = this.#markup;
		const [start, end] = (this.#kind === "astro" && FRONTMATTER.exec(text)?.indices?.groups?.code) || [0, 0];
		if (end > 0) markup.scripts.push({ start, end });
		for (let at = end; at < text.length; ) {
			if (text.startsWith("<!--", at)) at = this.#find("-->", at);
			else if (text[at] === "<") at = this.#element(at);
			else if (this.#kind !== "vue") at = text[at] === "{" ? this.#expression(at + 1) : at + 1;
			else at = text.startsWith("{{", at) ? this.#expression(at + 2) : at + 1;
		}
		// A line break ends each script's last statement.
		const blankTo = (offset: number) =>
			text
				.slice(markup.code.length, offset)
				.replace(/[^\r\n]/g, " ")
				.replace(/^ /, "\n");
		for (const script of markup.scripts) markup.code += blankTo(script.start) + text.slice(script.start, script.end);
		markup.code += blankTo(text.length);
		return markup;
	}

	#find(mark: string, from: number): number {
		const at = this.#text.indexOf(mark, from);
		return at < 0 ? this.#text.length : at;
	}

	#match(pattern: RegExp, at: number): RegExpExecArray | null {
		pattern.lastIndex = at;
		return pattern.exec(this.#text);
	}

	#expression(start: number, end?: number): number {
		return readExpression(this.#text, start, end, this.#markup.names);
	}

	#name(name: string, start: number, end: number): void {
		this.#markup.names.push({ name, path: [], start, ends: [end] });
	}

	#element(open: number): number {
		const text = this.#text;
		const markup = this.#markup;
		const { 0: head, 1: tag = "" } = this.#match(TAG, open) ?? [];
		if (!head) return open + 1;
		let at = open + head.length;
		if (/^[A-Z]\w*$|\./.test(tag)) this.#expression(at - tag.length, at);
		else if (this.#kind === "vue" && !ELEMENT.test(tag))
			for (const name of new Set([camelCase(tag), pascalCase(tag)])) this.#name(name, at - tag.length, at);

		const values = new Map<string, string>();
		while (at < text.length && text[at] !== ">")
			at = text[at] === "{" ? this.#expression(at + 1) : this.#attribute(tag, at, values);
		const lang = values.get("lang") ?? "";
		const isRaw = tag === "script" || tag === "style" || (tag === "template" && !["", "html"].includes(lang));
		if (!isRaw || head[1] === "/" || text[at - 1] === "/") return at + 1;

		const body = { start: Math.min(at + 1, text.length), end: this.#find(`</${tag}`, at) };
		// In another template language, quotes may hold code too.
		if (tag === "template") readExpression(text.replace(/["'`]/g, " "), body.start, body.end, markup.names);
		else if (tag === "style") {
			markup.styles.push(body);
			for (const { index, 1: bound = "" } of text
				.slice(body.start, body.end)
				.matchAll(/(?<=v-bind\(\s?["']?)([^"'\n;]+)/g))
				this.#expression(body.start + index, body.start + index + bound.length);
		} else if (/^$|module|script/.test(values.get("type") ?? "")) {
			markup.scripts.push(body);
			if (lang.endsWith("sx")) markup.language = "tsx";
		}
		return body.end;
	}

	#attribute(tag: string, start: number, values: Map<string, string>): number {
		const text = this.#text;
		const isVue = this.#kind === "vue";
		const { 0: whole, 1: name = "", 2: equals } = this.#match(ATTRIBUTE, start) ?? [];
		if (!whole) return start + 1;
		this.#directive(name, start, equals !== undefined);
		const at = start + whole.length;
		if (!equals) return at;
		if (!isVue && text[at] === "{") return this.#expression(at + 1);

		const quote = /["'`]/.exec(text.charAt(at))?.[0];
		const value = { start: quote ? at + 1 : at, end: at + (this.#match(BARE_VALUE, at)?.[0].length ?? 0) };
		const isCode = quote === "`" || /^generics?$/.test(name) || (isVue && /^([:@#.]|v-|ref$)/.test(name));
		if (quote) {
			const mayInterpolate = this.#kind === "svelte" && !isCode;
			for (value.end = value.start; value.end < text.length && text[value.end] !== quote; )
				value.end = mayInterpolate && text[value.end] === "{" ? this.#expression(value.end + 1) : value.end + 1;
		}
		const written = text.slice(value.start, value.end);
		values.set(name, written);
		const isBundled = isVue
			? /^(src|poster)$/.test(name)
			: this.#kind === "astro" && tag === "script" && name === "src";
		if (isCode) this.#expression(value.start, value.end);
		else if (isBundled && /^[.@~]/.test(written)) this.#markup.sources.push(value);
		else this.#markup.strings.push(value);
		return quote ? value.end + 1 : value.end;
	}

	/** The names that an attribute's own name stands for: `v-focus`, `:total`, `:[key]`, `use:tooltip`, `class:active`. */
	#directive(name: string, start: number, hasValue: boolean): void {
		if (this.#kind === "svelte") {
			const [, kind = "", rest = ""] = /^(\w+):([^|]+)/.exec(name) ?? [];
			const isUse = /^(use|transition|in|out|animate)$/.test(kind) || (!hasValue && /^(class|style|bind)$/.test(kind));
			if (isUse) this.#expression(start + kind.length + 1, start + kind.length + 1 + rest.length);
		}
		if (this.#kind !== "vue") return;
		const custom = /^v-[\w-]+/.exec(name)?.[0];
		if (custom) this.#name(camelCase(custom), start, start + custom.length);
		const bound = hasValue ? null : /(?<=^(?:v-bind)?:)[\w$-]+/.exec(name);
		if (bound) this.#name(camelCase(bound[0]), start + bound.index, start + bound.index + bound[0].length);
		if (name.includes("[")) this.#expression(start + name.indexOf("["), start + name.length);
	}
}
