// The languages that ast-grep parses.
import { extname } from "node:path";
import type { Query } from "./ast-grep.ts";

export type ShapeLanguage = Readonly<Query["language"]>;

const LANGUAGES = (
	"bash.sh c.c cpp.cpp csharp.cs css.css dart.dart elixir.ex go.go haskell.hs hcl.tf hcl.hcl html.html java.java " +
	"javascript.js json.json kotlin.kt lua.lua nix.nix php.php python.py ruby.rb rust.rs scala.scala solidity.sol " +
	"swift.swift tsx.tsx typescript.ts yaml.yml zig.zig"
)
	.split(" ")
	.map((entry): ShapeLanguage => {
		const name = entry.slice(0, entry.indexOf("."));
		return { name, extension: extname(entry) };
	});

/** `id` is our name for the file's language, if we have one. */
export function shapeLanguageOf(path: string, id: string | undefined): ShapeLanguage | undefined {
	return LANGUAGES.find(({ name, extension }) => (id ? name === id : extension === extname(path).toLowerCase()));
}
