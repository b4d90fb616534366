export const text = {
  label: "Many choices",
  needsAll: "Players must choose every correct answer",
  minChoices: "Choose at least",
  maxChoices: "Choose at most",
};
