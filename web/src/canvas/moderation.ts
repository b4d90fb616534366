import { sleep } from "../core/errors";
import type { NodeMessage } from "../core/nodes";
import { pendingWrite, read, write } from "../core/requests";
import { FILLED_PIXELS_MOST } from "../api/limits";
import { itemPath } from "../items/types";
import type { Canvas, Rectangle } from "./types";

const ROLLBACK_CHECK_MS = 250;

export const sendBan = (id: string, ban: object) => write("POST", `${itemPath(id)}/bans`, ban);

/** `null` erases. A large area goes in strips, which are all queued at once so that `settled` waits for the last. */
export function sendFill(id: string, area: Rectangle, color: string | null) {
  const rows = Math.floor(FILLED_PIXELS_MOST / area.width);
  const strips = Array.from({ length: Math.ceil(area.height / rows) }, (_, strip) => ({
    ...area,
    y: area.y + strip * rows,
    height: Math.min(rows, area.height - strip * rows),
  }));
  return Promise.all(strips.map((strip) => write("POST", `${itemPath(id)}/fills`, { ...strip, color })));
}

/** Resolves once this page's changes to the picture have been answered, and nobody's rollback is under way. */
export async function settled(id: string) {
  const routes = ["pixels", "fills", "bans"];
  await Promise.allSettled(routes.map((route) => pendingWrite(`${itemPath(id)}/${route}`)?.answer));
  while ((await read<NodeMessage<Canvas>>(id)).fields.rollbacks > 0) await sleep(ROLLBACK_CHECK_MS);
}
