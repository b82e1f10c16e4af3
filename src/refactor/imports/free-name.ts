// The name for an import whose own may be taken.

/** The first of `name`, `name2`, `name3` and so on that is free. */
export async function firstFreeName(
	name: string,
	isFree: (name: string) => boolean | Promise<boolean>,
): Promise<string> {
	let candidate = name;
	for (let count = 2; !(await isFree(candidate)); count++) candidate = `${name}${count}`;
	return candidate;
}
