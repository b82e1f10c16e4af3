// The binary form that the journal and the stored contents share: JSON, then up to two file contents.
import { crc32 } from "node:zlib";

/** The store's own files are not what we wrote. */
export class Damaged extends Error {}

interface Contents {
	before?: Buffer | undefined;
	after?: Buffer | undefined;
}

const HEAD_BYTES = 20;
const ABSENT = -1;

export function encodeRecord<T extends object>({ before, after, ...fields }: T & Contents): Buffer {
	const parts = [Buffer.from(JSON.stringify(fields)), before, after];
	const record = Buffer.concat([Buffer.alloc(HEAD_BYTES), ...parts.filter((part) => part !== undefined)]);
	for (const [index, part] of parts.entries()) record.writeInt32BE(part?.length ?? ABSENT, index * 4);
	record.writeUInt32BE(crc32(record.subarray(HEAD_BYTES)), 12);
	record.writeUInt32BE(crc32(record.subarray(0, 16)), 16);
	return record;
}

/** A last record that was cut short is left out. */
export function decodeRecords<T>(bytes: Buffer): { value: T; offset: number }[] {
	const records: { value: T; offset: number }[] = [];
	for (let offset = 0; offset + HEAD_BYTES <= bytes.length; ) {
		const head = bytes.subarray(offset, offset + HEAD_BYTES);
		if (crc32(head.subarray(0, 16)) !== head.readUInt32BE(16)) throw new Damaged();
		let end = offset + HEAD_BYTES;
		const [fields, before, after] = [0, 4, 8].map((at) => {
			const length = head.readInt32BE(at);
			if (length === ABSENT) return undefined;
			end += length;
			return bytes.subarray(end - length, end);
		});
		if (end > bytes.length) break;
		if (crc32(bytes.subarray(offset + HEAD_BYTES, end)) !== head.readUInt32BE(12)) throw new Damaged();
		records.push({ value: { ...JSON.parse(String(fields)), before, after }, offset });
		offset = end;
	}
	return records;
}
