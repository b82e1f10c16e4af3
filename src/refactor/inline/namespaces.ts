import { type Flow, type Step, stepsAt, type Variable } from "../flow/flow.ts";

/** For a type that a top-level namespace exports: a mention of that namespace, through which other code can name the type. */
export function namespaceOf(flow: Flow, { kind, declaration }: Variable): Step | undefined {
	if (kind !== "type") return undefined;
	const exporting = stepsAt(flow, declaration).findLast(({ staysInPlace }) => staysInPlace);
	const namespace = exporting?.parent?.parent;
	const write = namespace?.kind === "make" ? namespace.parent?.parts[namespace.index + 1] : undefined;
	return write?.variable?.isTopLevel ? { ...write, kind: "read", isType: true } : undefined;
}
