export const text = {
  label: "Scale",
  steps: "Steps, in order",
  stepsHint: "For a mean, start each step with its number, as in “0 (never)”.",
  presets: {
    "1 to 5": ["1", "2", "3", "4", "5"],
    "0 to 10": ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"],
    Agreement: ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"],
  },
};
