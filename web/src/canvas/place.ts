import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { tabMemory } from "../core/memory";
import type { View } from "../items/types";
import { type Aim, Camera } from "./camera";
import { takeLinkedPose } from "./links";
import { pixelAt, type Point, type Size } from "./types";

/** State that outlasts its component and a reload of the tab. */
export function useKept<Value>(name: string): [Value | undefined, (value: Value) => void] {
  const [value, setValue] = useState(() => tabMemory.get<Value>(name));
  function keep(changed: Value) {
    tabMemory.set(name, changed);
    setValue(changed);
  }
  return [value, keep];
}

export interface Place {
  camera: Camera;
  chosen?: Point;
  choose(pixel: Point): void;
}

/** Where the reader is on a canvas: where this tab left off, until they move or follow a link to a spot. */
export function usePlace(id: string, view: View, size: Size): Place {
  const aimName = `aim:${view}:${id}`;
  const camera = useMemo(() => new Camera(size, tabMemory.get<Aim>(aimName)), []);
  const [chosen, choose] = useKept<Point>(`pixel:${view}:${id}`);
  useLayoutEffect(() => camera.aim.listen(() => tabMemory.set(aimName, camera.aim.value)), []);
  useLayoutEffect(() => {
    function followLink() {
      const pose = takeLinkedPose(size);
      if (!pose) return;
      choose(pixelAt(pose));
      camera.glideTo(pose);
    }
    followLink();
    addEventListener("hashchange", followLink);
    return () => removeEventListener("hashchange", followLink);
  }, []);
  return { camera, chosen, choose };
}
