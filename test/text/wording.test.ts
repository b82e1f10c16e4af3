import { expect, test } from "vitest";
import { Wording } from "../../src/refactor/concept/wording.ts";

test.each([
	["cover art", "front image", "loadCoverArts", "loadFrontImages"],
	["cover art", "front image", "MAX_COVER_ART", "MAX_FRONT_IMAGE"],
	["CoverArt", "image", "_cover_art_2", "_image_2"],
	["cover art", "front image", "cover-art", "front-image"],
	["cover art", "front image", "discoverArt", "discoverArt"],
	["child", "person", "hasChildren", "hasPeople"],
	["children", "leaves", "firstChild", "firstLeaf"],
	["url", "web link", "parseURL", "parseWebLink"],
	["url", "link", "URLParser", "LinkParser"],
	["link", "source URL", "parseLink", "parseSourceURL"],
	["path", "side road", "old_path", "old_side_road"],
	["path", "route", "pathos", "pathos"],
	["item", "line item", "lineItemOfItem", "lineItemOfLineItem"],
])("%s → %s makes %s into %s", (from, to, name, expected) => {
	expect(new Wording(from, to).renamed(name)).toBe(expected);
});

test("a lone word takes the usual joint", () => {
	expect(new Wording("path", "side road").renamed("paths", "_")).toBe("side_roads");
	expect(new Wording("path", "side road").renamed("Path", "_")).toBe("SideRoad");
});
