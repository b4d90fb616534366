import { roomStrings as text } from "../strings/room";
import type { Room } from "./types";

export function SimulatedBadge({ room }: { room?: Room }) {
  return room?.simulated ? <span class="badge warning simulated">{text.simulated}</span> : null;
}
