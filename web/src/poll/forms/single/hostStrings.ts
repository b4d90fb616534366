export const text = {
  label: "One choice",
};
