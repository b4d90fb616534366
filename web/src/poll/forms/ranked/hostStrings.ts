export const text = {
  label: "Ranking",
  method: "Counting method",
  methods: { irv: "Instant runoff", schulze: "Schulze (head to head)" },
  exports: { "ballots.blt": ["Ballots as BLT", "For other counting programs."] },
};
