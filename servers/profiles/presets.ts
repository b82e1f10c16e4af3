// Servers that need no repairs that we know of: a command, and protocol defaults.
import type { Launch, Profile } from "../profile.ts";
import { condaEnvironment } from "./conda.ts";

function preset(
	name: string,
	language: string,
	args: string[],
	rest: Partial<Profile> & Pick<Launch, "settings">,
): Profile {
	const { settings, ...profile } = rest;
	return {
		name,
		languages: [language],
		program: (environment) => environment.find(name),
		launch: ({ program }) => ({ command: [program, ...args], settings, env: condaEnvironment(program) }),
		...profile,
	};
}

export const PRESETS: Profile[] = [
	preset("ruby-lsp", "ruby", [], { install: "gem install ruby-lsp", rootMarkers: ["Gemfile"], needsTrust: true }),
	preset("intelephense", "php", ["--stdio"], {
		install: "npm install -g intelephense",
		rootMarkers: ["composer.json"],
		settings: { intelephense: { telemetry: { enabled: false } } },
	}),
	preset("csharp-ls", "csharp", [], {
		install: "dotnet tool install -g csharp-ls",
		rootMarkers: ["*.sln", "*.csproj"],
		needsTrust: true,
	}),
	preset("kotlin-language-server", "kotlin", [], {
		install: "brew install kotlin-language-server",
		rootMarkers: ["settings.gradle", "settings.gradle.kts", "pom.xml"],
		needsTrust: true,
	}),
	preset("sourcekit-lsp", "swift", [], {
		install: "the Swift toolchain",
		rootMarkers: ["Package.swift"],
		needsTrust: true,
	}),
	// A project's `.luarc.json` can name a plugin.
	preset("lua-language-server", "lua", [], {
		install: "brew install lua-language-server",
		rootMarkers: [".luarc.json"],
		needsTrust: true,
	}),
	preset("bash-language-server", "bash", ["start"], {
		install: "npm install -g bash-language-server",
		reportsNoErrors: true,
	}),
	preset("yaml-language-server", "yaml", ["--stdio"], {
		install: "npm install -g yaml-language-server",
		// The schema store is on the network.
		settings: { yaml: { validate: true, schemaStore: { enable: false } } },
	}),
];
