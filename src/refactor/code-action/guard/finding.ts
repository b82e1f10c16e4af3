import type { Place } from "../../../code/source.ts";

/** Why an action may not keep what the code does. */
export interface Finding {
	/** In the code as it is before the action. */
	place: Place;
	reason: string;
	/** It is a known way to change behaviour. Otherwise the action could only not be judged. */
	isCause: boolean;
}

export type Reason = Omit<Finding, "place">;
