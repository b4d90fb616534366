import type * as api from "../../api/schemas";
import { render } from "preact";
import { encode } from "uqr";
import { serverFacts } from "../../core/server";
import { typedAddress } from "../../stage/Joining";
import { pollHostStrings as text } from "../../strings/pollHost";

export type ListedCode = api.InviteCode;

/** Drawn here, because asking the server for it would put the code in a URL, and so in a proxy's log. */
function InviteQrCode({ link }: { link: string }) {
  const { data, size } = encode(link, { border: 2 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} aria-hidden="true">
      <path d={squares.join("")} />
    </svg>
  );
}

/** Prints a slip for each code, in place of the page. */
export function printSlips(id: string, title: string, codes: ListedCode[]) {
  const { url } = serverFacts.value;
  const sheet = document.querySelector(".print-sheet") ?? document.body.appendChild(document.createElement("div"));
  sheet.className = "print-sheet";
  const slips = codes.map(({ number, code }) => (
    <div key={code} class="slip">
      <InviteQrCode link={`${url}${id}#invite=${code}`} />
      <div>
        <b class="user-text" dir="auto">
          {title}
        </b>
        <p>
          {text.slipInstruction} <span dir="ltr">{typedAddress(url)}</span>
        </p>
        <code>{code}</code>
        <p>{text.slipNumber(number)}</p>
      </div>
    </div>
  ));
  render(slips, sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  print();
}
