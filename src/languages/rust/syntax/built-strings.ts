// How Rust puts paths together from strings.
import { BRACES, type PathSyntax } from "../../../../fallback/syntax/paths/syntax.ts";

export const paths: PathSyntax = {
	joins: /(^|::)(Path::new|PathBuf::from)$/,
	joiningMethods: /^(join|unwrap|to_path_buf)$/,
	parents: /\.parent$/,
	formats: { callee: /^format$/, placeholder: BRACES },
	takers: [
		[/(^|::)glob$/, "glob"],
		[/(^|::|\.)read_dir$/, "listing"],
	],
};
