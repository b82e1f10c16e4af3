import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decode, encode, firstUnencodable } from "../../text/encoding.ts";

const RUNS = { seed: 1, numRuns: 3000 };
const ENCODINGS = ["utf8", "utf8-bom", "utf16le", "utf16be", "latin1"];

// Random bytes alone are almost never valid sequences or marks, which is where mistakes would be.
const piece = fc.oneof(
	fc.integer({ min: 1, max: 255 }).map((byte) => Buffer.of(byte)),
	fc.string({ unit: "binary", maxLength: 2 }).map((text) => Buffer.from(text)),
	fc
		.constantFrom(
			"efbbbf",
			"fffe",
			"feff",
			"eda080",
			"edb280",
			"c080",
			"f0908280",
			"f490",
			"e282",
			Buffer.from("# coding: sjis\n").toString("hex"),
		)
		.map((hex) => Buffer.from(hex, "hex")),
);
const anyBytes = fc.array(piece, { maxLength: 8 }).map((pieces) => Buffer.concat(pieces));

test("any bytes that decode are encoded as the same bytes", async () => {
	const roundTrips = (bytes) => {
		const decoded = decode(bytes);
		if (!decoded) {
			expect(bytes.includes(0)).toBe(true);
			return;
		}
		expect(firstUnencodable(decoded.text, decoded.encoding)).toBeUndefined();
		expect(encode(decoded.text, decoded.encoding).toString("hex")).toBe(bytes.toString("hex"));
	};
	await fc.assert(fc.property(anyBytes, roundTrips), RUNS);
});

test("adding text to a file leaves its other bytes alone", async () => {
	const appends = (bytes) => {
		const decoded = decode(bytes);
		fc.pre(decoded !== undefined);
		const added = encode("x", decoded.encoding).subarray(encode("", decoded.encoding).length);
		expect(encode(`${decoded.text}x`, decoded.encoding)).toEqual(Buffer.concat([bytes, added]));
	};
	await fc.assert(fc.property(anyBytes, appends), RUNS);
});

test("text that is said to fit an encoding is not mangled by it", async () => {
	const unit = fc.constantFrom("a", "é", "€", "😀", "\ud83d", "\udc80", "\udd00", "\0");
	const survives = (text, encoding) => {
		fc.pre(firstUnencodable(text, encoding) === undefined);
		const bytes = encode(text, encoding);
		expect(bytes.includes("\uFFFD")).toBe(false);
		if (encoding === "latin1") expect(bytes.toString("latin1")).toBe(text);
		else expect(decode(bytes)).toEqual({ text, encoding });
	};
	await fc.assert(fc.property(fc.string({ unit, maxLength: 4 }), fc.constantFrom(...ENCODINGS), survives), RUNS);
});

test("a declared encoding is used; with none, bytes that are not UTF-8 only survive", () => {
	const declared = Buffer.from("#!/bin/python\n# -*- coding: cp1252 -*-\n\x80", "latin1");
	expect(decode(declared)).toMatchObject({ text: expect.stringMatching(/€$/), encoding: "cp1252" });
	expect(firstUnencodable("€ą", "cp1252")).toBe("ą");
	expect(decode(Buffer.from("café", "latin1"))).toEqual({ text: "café", encoding: "latin1" });
	expect(decode(Buffer.of(1, 0, 2))).toBeUndefined();
});
