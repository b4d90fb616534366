import type { HostForm } from "../form";
import { text } from "./hostStrings";

export const host: HostForm = {
  label: text.label,
  // A step's number is its worth.
  options: { legend: text.steps, hint: text.stepsHint, presets: text.presets, keepsNumbers: true },
};
