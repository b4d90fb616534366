import { pollHostStrings as text } from "../../strings/pollHost";
import type { OptionsFormat } from "../forms/form";

export const PLAIN_OPTIONS: OptionsFormat = { legend: text.options, hint: text.optionsHint };
