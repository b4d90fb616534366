import type { ItemFields } from "../items/types";

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export type Rectangle = Point & Size;

export const pixelAt = ({ x, y }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y) });

export interface CanvasSettings extends Partial<Size> {
  cooldownSeconds?: number;
  palette?: string[];
  newVoters?: boolean;
  maxVotersPerAddress?: number;
}

export type Canvas = ItemFields &
  CanvasSettings &
  Size & { cooldownSeconds: number; closed: boolean; bans: number; banRevision?: number; rollbacks: number };

export const imagePath = (id: string) => `api/canvases/${id}/image.png`;
