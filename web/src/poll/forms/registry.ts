// Every form, under the `kind` that the server calls it, in the editor's order. The first is the server's default.
import type { PollForm } from "./form";
import { single } from "./single/index";
import { multiple } from "./multiple/index";
import { words } from "./words/index";
import { scale } from "./scale/index";
import { ranked } from "./ranked/index";

export const FORMS: Record<string, PollForm> = { single, multiple, words, scale, ranked };
