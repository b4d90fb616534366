import { createContext } from "preact";

/** False in a console that was opened with a moderator's key. It only hides controls; the server decides. */
export const IsHost = createContext(true);
