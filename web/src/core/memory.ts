import { base } from "./urls";

/** Two instances under different paths of one origin keep their memories apart. */
export const memoryKey = (name: string) => `plenum:${base.pathname}:${name}`;

/** JSON values in web storage. A browser that forbids storage gets a page that works and forgets. */
function memory(area: "localStorage" | "sessionStorage") {
  return {
    get<T>(name: string): T | undefined {
      try {
        return JSON.parse(window[area].getItem(memoryKey(name)) ?? "null") ?? undefined;
      } catch {
        return undefined;
      }
    },
    /** Returns whether the value was kept. `undefined` removes it. */
    set(name: string, value: unknown) {
      try {
        if (value === undefined) window[area].removeItem(memoryKey(name));
        else window[area].setItem(memoryKey(name), JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const browserMemory = memory("localStorage");
/** Survives a reload, and is not shared between tabs. */
export const tabMemory = memory("sessionStorage");
