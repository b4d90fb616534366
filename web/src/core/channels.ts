import { consume, hostKey, socket } from "./connection";
import { type Refusal, refusal, retryDelayMs } from "./errors";

const APPEARANCE_WAIT_MS = 3000;

interface ChannelHandlers<Message> {
  onMessage(message: Message): void;
  /** Also after each reconnection. */
  onSubscribed?(): void;
  /** The subscription was refused, and not just for a moment. */
  onRefusal?(error: Refusal): void;
}

/**
 * Subscribes until the returned function is called, across reconnections. A channel can have one subscriber on a page.
 * `data` is read again at each reconnection, so a caller can keep its `since` up to date by changing it in place.
 */
export function subscribe<Message>(
  name: string,
  handlers: ChannelHandlers<Message>,
  data: Record<string, unknown> = {},
): () => void {
  if (hostKey()) data.hostKey = hostKey();
  const channel = socket.channel(name);
  let stopped = false;
  let attempts = 0;
  const open = () => void (stopped || socket.subscribe(name, { data }));

  void consume<Message>(channel, (message) => {
    attempts = 0;
    if (!stopped) handlers.onMessage(message);
  });
  void consume(channel.listener("subscribe"), () => handlers.onSubscribed?.());
  void consume(channel.listener("subscribeFail"), ({ error }) => {
    const delayMs = retryDelayMs(error, attempts++);
    if (delayMs === undefined) handlers.onRefusal?.(refusal(error));
    // An item that its room has not shown yet can't be told from one that is missing.
    const mayAppear = error.name === "NotFound" && /\/\w{16}$/.test(name);
    if (delayMs !== undefined || mayAppear) setTimeout(open, delayMs ?? APPEARANCE_WAIT_MS * (1 + Math.random()));
  });
  // Asking again either restores the subscription or gives the reason for its end.
  void consume(channel.listener("kickOut"), () => setTimeout(open, 500));
  open();

  return () => {
    stopped = true;
    socket.unsubscribe(name);
    socket.killChannel(name);
  };
}
