import assert from "node:assert/strict";
import { test } from "node:test";
import { makeCertificate } from "../system/certificates.js";
import { PHONE, sees, useSite } from "./browser.js";

const certificate = makeCertificate();
const site = useSite(() => ({ args: certificate.args }));

test("a phone that types the plain address is sent on to HTTPS, votes there and sees others vote", async () => {
  const plain = site.server.url;
  site.server.trust(certificate.ca);
  const { id, url } = await site.createPoll();
  const context = await site.browser.newContext({ ...PHONE, ignoreHTTPSErrors: true });
  const phone = await context.newPage();
  const response = await phone.goto(`${plain}/${id}`);
  assert.deepEqual([phone.url(), (await response.securityDetails()).protocol], [url, "TLS 1.3"]);
  await phone.getByRole("button", { name: /Salad/ }).click();
  await sees(phone, "Counted");
  await site.vote(id, { choice: [0] });
  await sees(phone, "50%");
});
