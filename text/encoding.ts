// Bytes to text and back. For any bytes that decode, encoding the text gives the same bytes again.
import { isUtf8 } from "node:buffer";

/** `utf8-mixed` is UTF-8 with stray bytes, each held in the text as a lone surrogate from U+DC80 up. */
export type Encoding = "utf8" | "utf8-bom" | "utf8-mixed" | "utf8-bom-mixed" | "utf16le" | "utf16be" | "latin1";

interface Decoded {
	/** Without the BOM. */
	text: string;
	encoding: Encoding;
}

const UTF8_BOM = Buffer.from([0xef, 0xbb, 0xbf]);
const STRAY_BASE = 0xdc00;
const SEQUENCE_OR_STRAY =
	/((?:[\xc2-\xdf][\x80-\xbf]|\xe0[\xa0-\xbf][\x80-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]{2}|\xed[\x80-\x9f][\x80-\xbf]|\xf0[\x90-\xbf][\x80-\xbf]{2}|[\xf1-\xf3][\x80-\xbf]{3}|\xf4[\x80-\x8f][\x80-\xbf]{2}))|[\x80-\xff]/g;

/** Returns undefined for a binary file. */
export function decode(bytes: Buffer): Decoded | undefined {
	const wide = decodeUtf16(bytes);
	if (wide) return wide.text.includes("\0") ? undefined : wide;
	if (bytes.includes(0)) return undefined;
	const hasBom = bytes.subarray(0, 3).equals(UTF8_BOM);
	const body = hasBom ? bytes.subarray(3) : bytes;
	if (isUtf8(body)) return { text: body.toString("utf8"), encoding: hasBom ? "utf8-bom" : "utf8" };

	const singleByte = body.toString("latin1");
	let balance = 0;
	const text = singleByte.replace(SEQUENCE_OR_STRAY, (match, sequence?: string) => {
		balance += sequence ? 1 : -1;
		return sequence ? Buffer.from(match, "latin1").toString() : String.fromCharCode(STRAY_BASE + match.charCodeAt(0));
	});
	if (hasBom) return { text, encoding: "utf8-bom-mixed" };
	// Legacy text forms a valid sequence only by accident, so the majority decides.
	return balance >= 0 ? { text, encoding: "utf8-mixed" } : { text: singleByte, encoding: "latin1" };
}

function decodeUtf16(bytes: Buffer): Decoded | undefined {
	if (bytes.length < 2 || bytes.length % 2 === 1) return undefined;
	const mark = bytes.readUInt16BE(0);
	if (mark === 0xfffe) return { text: bytes.toString("utf16le", 2), encoding: "utf16le" };
	if (mark === 0xfeff) return { text: Buffer.from(bytes).swap16().toString("utf16le", 2), encoding: "utf16be" };
	return undefined;
}

/** The first character of `text` that the encoding cannot hold, if there is one. */
export function firstUnencodable(text: string, encoding: Encoding): string | undefined {
	if (text.includes("\0")) return "\0";
	if (encoding === "latin1") return /[\u{100}-\u{10ffff}]/u.exec(text)?.[0];
	if (encoding.startsWith("utf16") || text.isWellFormed()) return undefined;
	return (encoding.endsWith("mixed") ? /[\ud800-\udc7f\udd00-\udfff]/u : /[\ud800-\udfff]/u).exec(text)?.[0];
}

/** Ask `firstUnencodable` first: a character that does not fit is mangled. */
export function encode(text: string, encoding: Encoding): Buffer {
	if (encoding === "utf8" || encoding === "latin1") return Buffer.from(text, encoding);
	if (encoding === "utf8-mixed") return encodeMixed(text);
	const marked = `\uFEFF${text}`;
	if (encoding === "utf8-bom") return Buffer.from(marked);
	if (encoding === "utf8-bom-mixed") return encodeMixed(marked);
	const wide = Buffer.from(marked, "utf16le");
	return encoding === "utf16be" ? wide.swap16() : wide;
}

function encodeMixed(text: string): Buffer {
	const pieces = text.split(/([\udc80-\udcff])/u);
	return Buffer.concat(
		pieces.map((piece, index) => (index % 2 === 1 ? Buffer.of(piece.charCodeAt(0) - STRAY_BASE) : Buffer.from(piece))),
	);
}
