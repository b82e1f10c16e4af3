// The members that templates read: those of any object after a dot, and in Angular those of the component by their bare names.
//     {{ user.name }}     <button (click)="save()" [label]="heading">
import { basename } from "node:path";
import { stemOf } from "../../../system/paths.ts";
import { type Hit, wordsIn } from "../../code/hits.ts";
import type { Place, Source } from "../../code/source.ts";
import { firstPart, symbolsAround } from "../../code/symbols.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import { followsDot, IN_TEMPLATE, isInTemplateTag } from "../templates.ts";

const TEMPLATE_FILE = /\.(hbs|handlebars|mustache|ejs|eta|njk|nunjucks|liquid|twig)$/;
const PAGE = /\.html?$/;
const ANGULAR = "@angular/core";
const LONGEST_BINDING = 400;
/** The start of `[a]="…"`, `(a)="…"`, `*a="…"`, `@if (…)` or `@let a = …`, up to a place within it. */
const IN_BINDING = /([\])]|\*\w+)="[^"]*$|@\w[\w ]*\([^{]*$|@let [^;]*$/;
const BINDING_NAME = /\s(\[\(?|\()$/;

export function templateVerdict(word: Place, search: Search): Verdict | undefined {
	const { source, start } = word;
	if (!search.isMember) return isCalledByPage(word, search) ? { gap: "the page may call it here" } : undefined;
	if (TEMPLATE_FILE.test(source.path)) return followsDot(word) && isInTemplateTag(word) ? IN_TEMPLATE : undefined;
	const component = componentOf(source, search);
	if (!component) return undefined;
	const before = source.text.slice(Math.max(0, start - LONGEST_BINDING), start);
	if (BINDING_NAME.test(before)) return search.home.source.text.includes(ANGULAR) ? IN_TEMPLATE : undefined;
	const isInCode = isInTemplateTag(word) || IN_BINDING.test(before);
	return isInCode && mayRead(word, component, search) ? IN_TEMPLATE : undefined;
}

/** As in `<script src="page.js">` and `onclick="save()"`. */
function isCalledByPage(word: Place, { home }: Search): boolean {
	const { path, text } = word.source;
	const isCall = text[word.end] === "(" && !followsDot(word);
	return isCall && PAGE.test(path) && text.includes(`${stemOf(home.source.path)}.js`);
}

/** A component's decorator holds its own template, and the bindings of its element. */
export async function inlineTemplateVerdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const { source, start, end, role } = hit;
	if (!search.isMember || role !== "string" || !source.text.includes(ANGULAR)) return undefined;
	const isInPathOrSelector = /[/-]/.test(source.text.charAt(start - 1)) || source.text[end] === "-";
	const around = await symbolsAround(search.view, hit);
	const isInDecorator = around.some((each) => each.kind === "class" && start < firstPart(each).headStart);
	return isInDecorator && !isInPathOrSelector && mayRead(hit, source, search) ? IN_TEMPLATE : undefined;
}

/** The file of the Angular component whose template this is. */
function componentOf({ path }: Source, { view, home }: Search): Source | undefined {
	if (!path.endsWith(".html")) return undefined;
	const candidates = [view.tryRead(path.replace(/html$/, "ts")), home.source];
	return candidates.find((each) => each?.text.includes(ANGULAR) && each.text.includes(basename(path)));
}

/** A bare name is the component's own member, or one that it inherits. */
function mayRead(word: Place, component: Source, { view, target }: Search): boolean {
	const owner = target.symbol?.container.at(-1);
	return followsDot(word) || (owner !== undefined && wordsIn(view, component, owner).length > 0);
}
