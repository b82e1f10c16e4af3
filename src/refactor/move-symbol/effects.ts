// What code does to other code's values, which an import does not carry along.
import type { Statement } from "../../../fallback/modules/facts.ts";
import { type Move, Obstacle, usesOfName } from "./move.ts";

const REGISTERING = /regist|receiver|route|listen|subscri|customElement/i;

/** Whether a decorator enters the declaration somewhere, as a route does, so that it works with no user. */
export function isRegistered({ graph, source }: Move, { uses }: Statement): boolean {
	return uses.some(({ isDecorator, name, path }) => {
		const isMethodOfOurs = path.length > 0 && graph.originOf(source, name) !== undefined;
		return isDecorator && (isMethodOfOurs || REGISTERING.test([name, ...path].join(".")));
	});
}

/** Whether users of the moved code may rely on what the rest of the source does while it loads. */
export function leavesEffects(move: Move): boolean {
	const { staying } = move;
	const isCalledAtLoad = ({ declares }: Statement) =>
		declares.some(({ name }) => usesOfName(staying, name).some(({ isEager, isCalled }) => isEager && isCalled));
	const fillsMovedValue = (statement: Statement) =>
		statement.uses.some(
			({ name, isEager, isMutated }) => move.names.has(name) && isMutated && (isEager || isCalledAtLoad(statement)),
		);
	return staying.some(
		(statement) => statement.hasEffect || isRegistered(move, statement) || fillsMovedValue(statement),
	);
}

/** `importing` and `declaring` are the statements on either side of a new import of the source's name. */
export function refuseAssigned(
	move: Move,
	name: string,
	importing: readonly Statement[],
	declaring: readonly Statement[],
): void {
	const assign = (statements: readonly Statement[]) => usesOfName(statements, name).some(({ isWrite }) => isWrite);
	if (assign(importing) || (move.rules.copiesImports(move) && (assign(declaring) || isAssignedAsMember(move, name)))) {
		throw new Obstacle(
			`\`${name}\` is assigned to, and an import of it could not follow that. Move the code that uses it together`,
		);
	}
}

/** As in `settings.LIMIT = 5`, where that changes the variable itself. */
function isAssignedAsMember({ graph, source, target, others }: Move, name: string): boolean {
	return [target, ...others].some((user) =>
		user.facts.imports.some((entry) =>
			entry.bindings.some((binding) =>
				binding.accesses?.some(({ path, isWrite }) => {
					const origin = isWrite && path.at(-1) === name ? graph.through(user, entry, binding, path) : undefined;
					return origin?.module === source && origin.name === name;
				}),
			),
		),
	);
}
