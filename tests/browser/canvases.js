// Reading and using a canvas as a page shows it.
import { PNG } from "pngjs";
import { hexColor } from "../system/canvases.js";
import { press } from "./browser.js";

export const surface = (page) => page.locator(".canvas-frame canvas");
export const screenOf = async (page) =>
  PNG.sync.read(Buffer.from((await surface(page).evaluate((element) => element.toDataURL())).split(",")[1], "base64"));
export const colorOn = (screen, x, y) =>
  hexColor(screen.data.readUIntBE((Math.floor(x) + screen.width * Math.floor(y)) * 4, 3));

/** The colour of each pixel of a square canvas that the page shows whole, read off the screen. */
export async function shownColors(page, side) {
  const screen = await screenOf(page);
  const scale = Math.min(screen.width, screen.height) / side;
  return Array.from({ length: side * side }, (_, pixel) => {
    const [x, y] = [pixel % side, Math.floor(pixel / side)].map((place) => (place + 0.5 - side / 2) * scale);
    return colorOn(screen, screen.width / 2 + x, screen.height / 2 + y);
  });
}

/** Clicks a pixel of a square canvas that the page shows whole. */
export async function choose(page, side, x, y) {
  const { width, height } = await surface(page).boundingBox();
  const at = (place, length) => length / 2 + ((place + 0.5 - side / 2) * Math.min(width, height)) / side;
  await surface(page).click({ position: { x: at(x, width), y: at(y, height) } });
}

/** Where the page is looking, as its link gives it. */
export async function spotOf(page) {
  await press(page, "Link to this spot");
  const link = await page.getByRole("textbox", { name: "Link to this spot" }).inputValue();
  await press(page, "Close");
  const named = new URLSearchParams(link.split("#")[1]);
  return { link, x: Number(named.get("x")), y: Number(named.get("y")), zoom: Number(named.get("zoom")) };
}
