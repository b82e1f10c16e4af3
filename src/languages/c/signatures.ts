import type { SignatureRules } from "../../refactor/signature/rules.ts";
import { isSpecialMember } from "./unnamed-uses.ts";

export const signatures: SignatureRules = {
	// A header is read as C unless it looks like C++.
	probe: (parameters) => `${/[=&<]/.test(parameters) ? "namespace n {}\n" : ""}void probe(${parameters}) {}\n`,
	returnsMark: " -> ",
	noParameters: (language) => (language === "c" ? "void" : ""),
	hasNoAliases: true,
	whyFixed: (symbol) => (isSpecialMember(symbol) ? "is called where no name shows it" : undefined),
	repeatsTypes: true,
	overloadsCompete: true,
};
