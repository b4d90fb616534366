import { useState } from "preact/hooks";
import { tabMemory } from "../core/memory";

/** A state that the browser tab keeps while its component is away, and through a reload. */
export function useKeptChoice<Choice extends string>(name: string, initial: Choice) {
  const [choice, setChoice] = useState(() => tabMemory.get<Choice>(name) ?? initial);
  function choose(next: Choice) {
    tabMemory.set(name, next);
    setChoice(next);
  }
  return [choice, choose] as const;
}
