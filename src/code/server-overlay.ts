// What a server has to be shown of a view's unsaved changes, and what it cannot be.

import { basename } from "node:path";
import type { Found } from "../../fallback/search/finder.ts";
import { protocolLanguageOf } from "../../servers/documents.ts";
import { isSetting } from "../../servers/pool.ts";
import type { Profile, Unsaved } from "../../servers/profile.ts";
import { movedFolders, removedPaths, unsavedPaths } from "./overlay.ts";
import type { Source } from "./source.ts";
import type { View } from "./view.ts";

export const savedText = (view: View) => (path: string) => (view.onDisk(path) as Partial<Source>).text;

const touchedPaths = ({ overlay }: View) => [...unsavedPaths(overlay), ...removedPaths(overlay)];

export function unsavedFor(view: View, profile: Profile): Unsaved {
	const files = touchedPaths(view).flatMap((path) => {
		const language = view.languageId(view.overlay.files.get(path) ?? { path });
		const isCode = profile.languages.includes(language ?? "");
		if (!isCode && !isSetting(profile, path)) return [];
		return [{ path, text: view.readText(path), languageId: isCode ? protocolLanguageOf(path, language) : "" }];
	});
	return { files, goneFolders: view.overlay.goneFolders, movedFolders: movedFolders(view.overlay) };
}

/** The part of a file that a server heeds as its settings, if it heeds any. */
export function heededSetting(view: View, profile: Profile, path: string): string | undefined {
	return isSetting(profile, path) ? heededPart(profile, path, view.readText(path)) : undefined;
}

function heededPart({ settingsIn }: Profile, path: string, text: string | undefined): string | undefined {
	return JSON.stringify(text === undefined || !settingsIn ? text : settingsIn(basename(path), text));
}

/** The settings that a server reads only as it starts, and that the view changes. Undefined if there are none. */
function unsavedSettings(view: View, profile: Profile): [string, unknown][] | undefined {
	const changed = touchedPaths(view)
		.filter((path) => profile.restartsOn?.test(basename(path)))
		.map((path): [string, unknown] => [path, heededPart(profile, path, view.readText(path))])
		.filter(([path, now]) => now !== heededPart(profile, path, savedText(view)(path)));
	return changed.length > 0 ? changed : undefined;
}

/** What a server would start with for this view, if that is not what it starts with for the disk. */
export async function unsavedStart(view: View, profile: Profile, root: string): Promise<string | undefined> {
	const { workspace, trusted } = view.call;
	const launchFor = ({ paths: files }: Found) =>
		JSON.stringify(profile.launch(workspace.pool.project({ profile, root, files, trusted })));
	const isRearranged = touchedPaths(view).some((path) => view.isFile(path) === (savedText(view)(path) === undefined));
	const launch = isRearranged ? launchFor(await view.listing()) : undefined;
	const settings = unsavedSettings(view, profile);
	return settings || (launch && launch !== launchFor(await view.diskListing()))
		? JSON.stringify([settings, launch])
		: undefined;
}

/** A change that makes a server's answers wrong, because it goes on reading the disk. */
export function hiddenChange(view: View, profile: Profile): string | undefined {
	if (profile.readsOverlay) return undefined;
	return view.memo(`hidden from ${profile.name}`, () => {
		const path =
			unsavedSettings(view, profile)?.[0]?.[0] ??
			profile.firstUnseen?.(unsavedFor(view, profile), (each) => view.isFile(each));
		return path && (view.isFile(path) ? `the unsaved ${view.display(path)}` : `that ${view.display(path)} is gone`);
	});
}
