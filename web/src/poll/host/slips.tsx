import { render } from "preact";
import { encode } from "uqr";
import { pollHostStrings as text } from "../../strings/pollHost";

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
export function printSlips(title: string, link: string, codes: string[]) {
  const sheet = document.querySelector(".print-sheet") ?? document.body.appendChild(document.createElement("div"));
  sheet.className = "print-sheet";
  const slips = codes.map((code) => (
    <div key={code} class="slip">
      <InviteQrCode link={`${link}#invite=${code}`} />
      <div>
        <b dir="auto">{title}</b>
        <p>
          {text.slipInstruction} <span dir="ltr">{link}</span>
        </p>
        <code>{code}</code>
      </div>
    </div>
  ));
  render(slips, sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  print();
}
