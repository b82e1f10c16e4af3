// The attributes that the compiler itself reads, and that neither name an item nor make one run.
// No import can take the place of one of these, but a longer path that begins with its name is a macro.
const INERT =
	/^((cfg|doc|allow|warn|deny|forbid|expect|inline|cold|must_use|deprecated|track_caller|repr|path|macro_use|macro_export|non_exhaustive|feature|target_feature)(?!\w|\s*::)|(rustfmt|clippy)::)/;

export const isInertAttribute = (text: string): boolean => INERT.test(text);
