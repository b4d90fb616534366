import type * as api from "../api/schemas";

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

export type CanvasSettings = Partial<Pick<Canvas, Exclude<keyof api.NewCanvas, "title">>>;

export type Canvas = api.Canvas;

export const imagePath = (id: string) => `api/canvases/${id}/image.png`;
