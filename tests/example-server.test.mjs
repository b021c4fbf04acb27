// What the example site's server does with a quote that a browser submits.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { quote } from "gpucost";
import { demo } from "./support/browser.mjs";
import { readJson, scratch } from "./support/helpers.mjs";

const rateCard = readJson("examples/rate-cards/usd.json");
const [LEADS, RATE_CARD] = [scratch(), join(scratch(), "card.json")];
writeFileSync(RATE_CARD, JSON.stringify(rateCard));
const site = await demo({ LEADS, RATE_CARD });
after(() => site.stop());

const made = (change) => quote({ rateCard, server: "hgx-h100", nodes: 8, months: 36, ...change });
const leadsOf = (email) =>
  readdirSync(LEADS)
    .map((name) => readJson(join(LEADS, name)))
    .filter((lead) => lead.email === email);

async function send(sent, email = "buyer@example.com", query = "") {
  const body = new URLSearchParams({ email, quote: typeof sent === "string" ? sent : JSON.stringify(sent) });
  const response = await fetch(`${site.address}lead${query}`, { method: "POST", body });
  return { status: response.status, text: (await response.text()).replace(/<[^>]*>/g, "") };
}

test("every refusal is in a customer's words, and keeps nothing", async () => {
  const email = "refused@example.com";
  const answers = [];
  for (const sent of [
    { ...made(), total: "1.00" },
    made({ server: { gpus: 8, peakPower: 0.001 } }),
    made({ server: "hgx-a100" }),
    made({ months: 37 }),
    "{",
    "{}",
    `${"[".repeat(50_000)}${"]".repeat(50_000)}`,
    "x".repeat(2 ** 20),
  ])
    answers.push(await send(sent, email));
  for (const card of [{ pue: 1.5 }, { validUntil: "2020-01-31" }]) {
    writeFileSync(RATE_CARD, JSON.stringify({ ...rateCard, ...card }));
    answers.push(await send(made(), email));
  }
  writeFileSync(RATE_CARD, JSON.stringify(rateCard));
  assert.deepEqual(
    answers.map(({ status }) => status),
    [422, 422, 422, 422, 400, 400, 400, 413, 422, 422],
  );
  assert.deepEqual([answers.filter(({ text }) => /[/"{]/.test(text)), leadsOf(email)], [[], []]);
  assert.match(answers.at(-1).text, /not valid today/);
  assert.match((await send("{", email, "?page=rent&language=de")).text, /nicht lesbar/);
});

test("a lead is kept once, under its own reference, with the server's own quote", async () => {
  const renamed = structuredClone(made());
  renamed.lines[0].name = "Free of charge";
  const emails = ["one@example.com", "one@example.com", "two@example.com"];
  const answers = await Promise.all(emails.map((email) => send(renamed, email)));
  const [first, again, other] = answers.map(({ text }) => /reference is (\w+)/.exec(text)[1]);
  assert.deepEqual([first === again, first === other], [true, false]);
  assert.deepEqual(
    leadsOf("one@example.com").map((lead) => [lead.reference, lead.quote]),
    [[first, made()]],
  );
});

test("a character that is split across two chunks arrives whole", async () => {
  const body = Buffer.from(
    `${new URLSearchParams({ email: "split@example.com", quote: JSON.stringify(made()) })}&quote.customer=Müller`,
  );
  const headers = { "content-type": "application/x-www-form-urlencoded", "content-length": body.length };
  await new Promise((resolve) => {
    const sending = request(`${site.address}lead`, { method: "POST", headers }, (response) =>
      resolve(response.resume()),
    );
    const cut = body.indexOf("ü") + 1;
    sending.write(body.subarray(0, cut), () => setTimeout(() => sending.end(body.subarray(cut)), 50));
  });
  assert.equal(leadsOf("split@example.com")[0].customer, "Müller");
});

test("a lead of no stated length is kept with its form's number, but not with a start date that cannot be", async () => {
  const email = "proxied@example.com";
  const statusWith = async (startDate) => {
    const fields = {
      email,
      quote: JSON.stringify(made()),
      "quote.startDate": startDate,
      "quote.number": "20270101-123456",
    };
    const body = new Blob([String(new URLSearchParams(fields))]).stream();
    const headers = { "content-type": "application/x-www-form-urlencoded" };
    return (await fetch(`${site.address}lead`, { method: "POST", body, headers, duplex: "half" })).status;
  };
  assert.deepEqual(
    [await statusWith("banana"), await statusWith("2020-01-01"), await statusWith("2099-01-01")],
    [422, 422, 200],
  );
  assert.deepEqual(
    leadsOf(email).map(({ formNumber }) => formNumber),
    ["20270101-123456"],
  );
});
