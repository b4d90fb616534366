import { PLAIN_OPTIONS } from "../../host/plainOptions";
import type { HostForm } from "../form";
import { text } from "./hostStrings";

export const host: HostForm = { label: text.label, options: PLAIN_OPTIONS };
