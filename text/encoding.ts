// Bytes to text and back. For any bytes that decode, encoding the text gives the same bytes again.
import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";

/**
 * `utf8`, `utf16le`, `utf16be`, or the name in a coding line; with `-bom` after a UTF-8 mark. `latin1` stands for
 * bytes of which nothing is known, as it gives each of them back.
 */
export type Encoding = string;

interface Decoded {
	/** Without the BOM. */
	text: string;
	encoding: Encoding;
}

const UTF8_BOM = Buffer.from([0xef, 0xbb, 0xbf]);
const UTF16_MARKS: Record<string, Encoding> = { fffe: "utf16le", feff: "utf16be" };
const CODING_LINE = /^(?:[ \t\f]*(?:#.*)?\r?\n)?[ \t\f]*#.*?coding[:=][ \t]*(?!utf)([-\w.]+)/i;

// Few files declare an encoding, and its tables take a while to load.
// It stays below version 1, which takes `latin-1` and `ascii` for Windows-1252, as browsers do. Python does not.
const iconv = (): typeof import("iconv-lite") => createRequire(import.meta.url)("iconv-lite");

/** Returns undefined for a binary file. */
export function decode(bytes: Buffer): Decoded | undefined {
	const wide = bytes.length % 2 === 0 && UTF16_MARKS[bytes.toString("hex", 0, 2)];
	if (wide) {
		const text = (wide === "utf16be" ? Buffer.from(bytes).swap16() : bytes).toString("utf16le", 2);
		return text.includes("\0") ? undefined : { text, encoding: wide };
	}
	if (bytes.includes(0)) return undefined;
	const hasBom = bytes.subarray(0, 3).equals(UTF8_BOM);
	const declared = hasBom ? undefined : CODING_LINE.exec(bytes.toString("latin1", 0, 500))?.[1]?.toLowerCase();
	if (declared && iconv().encodingExists(declared)) {
		const text = iconv().decode(bytes, declared);
		if (encode(text, declared).equals(bytes))
			return { text, encoding: isUndeclared(declared) ? "iso-8859-1" : declared };
	}
	const body = hasBom ? bytes.subarray(3) : bytes;
	const name = isUtf8(body) ? "utf8" : "latin1";
	return { text: body.toString(name), encoding: hasBom ? `${name}-bom` : name };
}

/** Whether the file is not UTF-8 and does not say what it is instead. */
export const isUndeclared = (encoding: Encoding): boolean => encoding.replace(/-bom$/, "") === "latin1";

/** In the text of such a file, where each character is one byte: the first that keeps it from being UTF-8. */
export function firstForeignByte(text: string): { offset: number; byte: number } {
	const bytes = Buffer.from(text, "latin1");
	const repaired = Buffer.from(bytes.toString("utf8"));
	const offset = Math.max(
		0,
		bytes.findIndex((byte, at) => byte !== repaired[at]),
	);
	return { offset, byte: bytes[offset] ?? 0 };
}

/** The first character of `text` that the encoding cannot hold, if there is one. */
export function firstUnencodable(text: string, encoding: Encoding): string | undefined {
	if (text.includes("\0")) return "\0";
	if (encoding.startsWith("utf16")) return undefined;
	if (encoding.startsWith("utf8")) return /\p{Surrogate}/u.exec(text)?.[0];
	const name = encoding.replace(/-bom$/, "");
	const fits = (each: string) => iconv().decode(iconv().encode(each, name), name, { stripBOM: false }) === each;
	return [...new Set(text.match(/[^\0-\x7f]/gu))].find((each) => !fits(each));
}

/** Ask `firstUnencodable` first: a character that does not fit is mangled. */
export function encode(text: string, encoding: Encoding): Buffer {
	if (encoding === "utf8" || encoding === "latin1") return Buffer.from(text, encoding);
	if (encoding.endsWith("-bom")) return Buffer.concat([UTF8_BOM, encode(text, encoding.slice(0, -4))]);
	if (!encoding.startsWith("utf16")) return iconv().encode(text, encoding);
	const wide = Buffer.from(`\uFEFF${text}`, "utf16le");
	return encoding === "utf16be" ? wide.swap16() : wide;
}
