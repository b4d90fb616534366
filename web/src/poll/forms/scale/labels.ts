import type { Poll } from "../../types";

/** Such as numbers. */
export const hasShortLabels = ({ options }: Poll): boolean => options.every((option) => [...option].length <= 3);
