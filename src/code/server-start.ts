// Starts or finds the server that answers for a file, and links it to a view.
import { ServerFailure } from "../../servers/failure.ts";
import type { Profile } from "../../servers/profile.ts";
import type { Server } from "../../servers/server.ts";
import { kindOf } from "../../system/paths.ts";
import { chosenProfile, hasServer, profileFor, rootFor, standInFor } from "./server-choice.ts";
import { acquireImporting } from "./server-imports.ts";
import { ServerLink } from "./server-link.ts";
import { hiddenChange, savedText, unsavedFor, unsavedStart } from "./server-overlay.ts";
import type { Source } from "./source.ts";
import type { View } from "./view.ts";

/** Undefined if the file's language has no server. Throws ServerFailure if it has one that does not start. */
export async function serverFor(
	view: View,
	source: Pick<Source, "path" | "text">,
	given?: Profile,
): Promise<ServerLink | undefined> {
	const profile = given ?? (await chosenProfile(view, source));
	if (!profile) return undefined;
	const root = rootFor(view, profile, source.path);
	const link = view.memo(`link ${profile.name} ${root}`, async () => {
		const settings = profile.readsOverlay ? await unsavedStart(view, profile, root) : undefined;
		const key = `${profile.name} ${root} ${settings}`;
		const acquired = view.servers.get(key) ?? acquire(view, profile, root, settings !== undefined);
		view.servers.set(key, acquired);
		return new ServerLink(view, await acquired);
	});
	return link.catch((error) => {
		const other = !given && error instanceof ServerFailure && standInFor(view, view.languageId(source) ?? "", profile);
		if (!other) throw error;
		view.workspace.pool.replaced.add(profile.name);
		view.call.warnings.add(`${error.message}, so ${other.name} answers.`);
		return serverFor(view, source);
	});
}

/** Why the file's server cannot see the view as it is, if it cannot. */
export async function whyUnseen(view: View, source: Source): Promise<string | undefined> {
	const profile = await chosenProfile(view, source);
	if (!profile) return undefined;
	const root = rootFor(view, profile, source.path);
	const hidden = kindOf(root) === "folder" ? hiddenChange(view, profile) : `a project in ${view.display(root)}`;
	return hidden && `${profile.name} cannot see ${hidden} until it is written`;
}

/** Like `serverFor`, but a server that cannot find references counts as none. */
export async function referenceServerFor(view: View, source: Source): Promise<ServerLink | undefined> {
	const link = await serverFor(view, source);
	// A server may register what it can do while it gets ready.
	if (link && !link.server.capabilities.referencesProvider) await link.server.ready(view.signal);
	return link?.server.capabilities.referencesProvider ? link : undefined;
}

/** Like `serverFor`, but the one that has the language's refactorings. */
export async function actionServerFor(view: View, source: Source): Promise<ServerLink | undefined> {
	const language = view.languageId(source);
	if (!hasServer(view, language)) return undefined;
	return serverFor(view, source, profileFor(view, language, (await view.diskListing()).paths, true));
}

/** Has the server start and load the file's project while other work goes on. Whoever needs it meets any failure. */
export function startServerFor(view: View, source: Source): void {
	serverFor(view, source)
		// A call that ended meanwhile must not touch what the next one has shown the server.
		.then((link) => view.call.isOver || link?.open(source))
		.catch(() => {});
}

async function acquire(view: View, profile: Profile, root: string, isTransient: boolean): Promise<Server> {
	const { paths: files } = await (isTransient ? view.listing() : view.diskListing());
	const { workspace, trusted, signal, progress, warnings } = view.call;
	const note = profile.trustNote?.(workspace.pool.project({ profile, root, files, trusted }));
	if (note) warnings.add(note);
	return acquireImporting(
		workspace.pool,
		{
			profile,
			root,
			files,
			unlisted: (await view.diskListing()).unlisted.others,
			trusted,
			signal,
			unsavedSettings: isTransient ? unsavedFor(view, profile) : undefined,
			isSource: (path) => profile.languages.includes(view.languageId({ path }) ?? ""),
			textOf: savedText(view),
			onStart: () => progress(`Starting ${profile.name}`),
		},
		warnings,
	);
}

/** For a read: a server that fails is named in the reply, and the result is undefined. */
export async function unlessServerFails<Result>(view: View, ask: () => Promise<Result>): Promise<Result | undefined> {
	try {
		return await ask();
	} catch (error) {
		if (!(error instanceof ServerFailure)) throw error;
		view.call.warnings.add(`${error.message}.`);
		return undefined;
	}
}
