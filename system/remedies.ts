// What a user does to trust a project or to restart its servers. A process has one host, which says it in its own terms.

export interface Remedies {
	trust: string;
	restart: string;
}

export const remedies: Remedies = { trust: "/trust", restart: "/refactor restart" };

export function useRemedies(own: Remedies): void {
	Object.assign(remedies, own);
}
