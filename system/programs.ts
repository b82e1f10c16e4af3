import { USER_ENVIRONMENT } from "./environment.ts";

export const findOnPath = (name: string): string | undefined => USER_ENVIRONMENT.find(name);
export const findNode = (): string | undefined => USER_ENVIRONMENT.findNode();
