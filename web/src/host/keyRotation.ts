import { openNewItem } from "../core/hosted";
import { browserMemory } from "../core/memory";
import { answerTo, type Ticket, writeWithTicket } from "../core/tickets";
import { itemPath } from "../items/types";
import { hostStrings as text } from "../strings/host";
import { confirmAction } from "../ui/Dialog";

/** A request for a new key. It is kept until it is answered, since only its answer has that key. */
interface Rotation {
  ticket: Ticket;
  title: string;
}

export const unfinishedRotation = (id: string) => browserMemory.get<Rotation>(`rotation:${id}`);

/** Opens the console again with the new key. */
export async function finishRotation(id: string, { ticket, title }: Rotation) {
  const forget = () => browserMemory.set(`rotation:${id}`, undefined);
  const { hostKey } = await answerTo<{ hostKey: string }>(ticket).finally(forget);
  openNewItem({ id, hostKey }, title);
}

/** Asks first. */
export async function replaceKey(id: string, title: string) {
  if (!(await confirmAction(text.rotateTitle, text.rotateConsequence, text.rotate))) return;
  const rotation = { ticket: writeWithTicket("POST", `${itemPath(id)}/keys/rotate`, {}), title };
  browserMemory.set(`rotation:${id}`, rotation);
  await finishRotation(id, rotation);
}
