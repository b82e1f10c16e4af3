// Valid TypeScript that the grammar lacks. A mask may also hit a string or a comment, so none touches a delimiter.
const blank = (text: string) => text.replace(/[^\r\n]/g, " ");

export function mask(text: string): string {
	return text.replace(/\b(export\s+)(type)(?=\s*\*)/g, (_, before, word) => before + blank(word));
}

export function repair(text: string): string {
	return text.replace(/\b(in\s+out|in|out)(?=\s+[\w$]+\s*([,>=]|extends\b))(?<=([<,]|\*\/|\bconst)\s*\1)/g, blank);
}
