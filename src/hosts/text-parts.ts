/** A tool's result as both Pi and MCP take it. A notice is a part of its own, so that the text stays exact. */
export function textParts(text: string, notice: string | undefined): { type: "text"; text: string }[] {
	const texts = notice === undefined ? [text] : [text, notice];
	return texts.map((each) => ({ type: "text", text: each }));
}
