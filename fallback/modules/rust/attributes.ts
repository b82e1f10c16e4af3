// The attributes that the compiler itself reads, and that neither name an item nor make one run.
const INERT =
	/^(cfg|doc|allow|warn|deny|forbid|expect|inline|cold|must_use|deprecated|track_caller|repr|path|macro_use|macro_export|non_exhaustive|feature|target_feature|rustfmt|clippy)\b/;

export const isInertAttribute = (text: string): boolean => INERT.test(text);
