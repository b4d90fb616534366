import { createContext } from "preact";

/** False in a console that was opened with a moderator's key. It only hides controls; the server decides. */
export const IsHost = createContext(true);

/** Where the item that the console is drawing stands. */
export const Placement = createContext<"alone" | "hidden" | "shown">("alone");
