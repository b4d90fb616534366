export const text = {
  mean: "Mean",
  median: "Median",
};
