// Which names serde writes into data, by the attributes of a type and of its members.
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import { findAll, innermost, matches, type Node, sibling } from "../../../../fallback/syntax/node.ts";
import type { Span } from "../../../../text/lines.ts";
import { attributesOf } from "./items.ts";

/** What a declaration is called in the data: as in the code, or as its attributes say. */
export type StoredAs = "name" | "attribute";

const TYPES = ["struct_item", "enum_item"];

/** The words in the node's attributes, within `cfg_attr` too. */
const attributeWords = (node: Node) =>
	attributesOf(node).flatMap((attribute) => findAll(attribute, ({ type }) => type === "identifier"));

/** Undefined if what `name` declares is in no data. */
export function storedAs({ root, textOf }: Tree, name: Span): StoredAs | undefined {
	const declaration = innermost(root, name).parent;
	if (!declaration || !matches(declaration, [...TYPES, "field_declaration", "enum_variant"])) return undefined;
	let type: Node | undefined = declaration;
	while (type && !matches(type, TYPES)) type = type.parent;
	const ofType = type ? attributeWords(type).map(textOf) : [];
	if (!ofType.includes("Serialize") && !ofType.includes("Deserialize")) return undefined;

	const options = attributeWords(declaration).filter((word) => textOf(sibling(word.parent, -1)) === "serde");
	const has = (option: string) => options.some((word) => textOf(word) === option);
	// `rename(serialize = "a")` leaves the name to the other direction.
	const isRenamed = options.some((word) => textOf(word) === "rename" && sibling(word, 1)?.type === "=");
	// A struct's own name is the value of its tag.
	if (declaration === type) return type.type === "struct_item" && has("tag") && !isRenamed ? "name" : undefined;
	if (has("skip")) return undefined;
	return isRenamed || has("flatten") ? "attribute" : "name";
}
