import { findOnPath } from "../../system/programs.ts";
import type { Profile } from "../profile.ts";
import { atOnce } from "../progress.ts";

/** Requests block until the packages are loaded, so it needs no readiness signal. */
export const gopls: Profile = {
	name: "gopls",
	languages: ["go"],
	program: () => findOnPath("gopls"),
	install: "go install golang.org/x/tools/gopls@latest",
	rootMarkers: ["go.work", "go.mod"],
	timeoutSeconds: 120,
	readiness: atOnce,
	listsOverridesApart: true,
	actions: {
		pushing: ["gopls.apply_fix", "gopls.change_signature", "gopls.extract_to_new_file"],
		hidden: /^(gopls\.|source\.(addTest|assembly|doc|freesymbols|splitPackage|test|toggle))/,
	},
	removedText: "//go:build ignore\n\npackage removed\n",
	watches: /^go\.(mod|sum|work)$/,
	isSyntaxError: ({ source }) => source === "syntax",
	launch: ({ trusted, program }) => ({
		command: [program],
		// Neither modules nor toolchains are downloaded. Cgo would hand the project's flags to a compiler.
		env: { GOPROXY: "off", GOTOOLCHAIN: "local", ...(!trusted && { CGO_ENABLED: "0", GOPACKAGESDRIVER: "off" }) },
		initializationOptions: { pullDiagnostics: true },
	}),
};
