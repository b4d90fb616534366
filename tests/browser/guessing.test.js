import { test } from "node:test";
import { createRoom } from "../system/rooms.js";
import { fill, press, sees, useSite } from "./browser.js";

const site = useSite(() => ({ args: ["--trust-loopback", "false", "--address-guesses", "2/10m"] }));

test("after too many wrong codes a phone is sent to the QR code or the link, and the link works", async () => {
  const room = await createRoom(site.server);
  const phone = await site.open("./");
  for (const last of "CDFG") {
    await phone.goto(`j/BBBBB${last}`);
    await phone.getByRole("alert").waitFor();
  }
  await phone.goto("./");
  await fill(phone, "Room code", room.code);
  await press(phone, "Join");
  await sees(phone, /Too many wrong codes.*Scan the QR code, or ask the host for the link/);

  const host = await site.openConsole(room);
  await sees(host, `Join at 127.0.0.1`);
  await phone.goto(await host.getByRole("textbox", { name: "Link for the audience" }).inputValue());
  await sees(phone, "You're in!");
});
