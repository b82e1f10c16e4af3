// A Python module runs its packages first, so in another package it may come to load in an order that fails.
import type { Draft } from "../../changes/draft.ts";
import type { View } from "../../code/view.ts";
import { modules as python } from "../../languages/python/modules.ts";
import { Refusal } from "../../refusal.ts";
import { Graph } from "../imports/graph.ts";
import { describeFailure } from "../move-symbol/load-order.ts";
import { Loading } from "../move-symbol/loading.ts";
import type { Relocation } from "./relocation.ts";

const MOST_ENTRIES = 120;

export async function refuseFailingCycle({ before, map }: Relocation, result: Draft): Promise<void> {
	const touched = result.files.flatMap(({ from }) => from ?? []).filter(python.isModulePath);
	const graphOf = (view: View, paths: string[]) => new Graph(view, python).load(paths);
	const [old, fresh] = [await graphOf(before, touched), await graphOf(result.view, touched.map(map))];
	const [was, will] = [new Loading(old), new Loading(fresh)];
	for (const [path, former] of [...old.modules].slice(0, MOST_ENTRIES)) {
		const module = fresh.modules.get(map(path));
		const failure = module && will.failuresFrom(module).find(({ need }) => need.isCertain);
		if (!failure || was.failuresFrom(former).some(({ need }) => need.isCertain)) continue;
		throw new Refusal(
			`Nothing was written: ${describeFailure(before, failure)}. Choose another package, or break the cycle first.`,
		);
	}
}
