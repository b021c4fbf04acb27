// Small feeds with made-up prices, each with the traps of the real ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { compare } from "gpucost";
import { readPrices } from "gpucost/import";
import { awsProduct, awsTerms } from "../bench/aws-feed.mjs";
import { issuesOf, savedAs } from "./support/helpers.mjs";

const pricesOf = ({ offers }) =>
  Object.fromEntries(offers.map(({ id, gpus, hourly, spot }) => [id, [gpus, hourly, spot]]));
const warned = ({ warnings }, text) =>
  assert.ok(
    warnings.some(({ message }) => message.includes(text)),
    JSON.stringify(warnings),
  );
const total = (catalog, option) =>
  compare({ months: 12, workload: { gpus: 8 }, options: [option] }, { catalog }).options[0].total;
const UNINTERRUPTED_SPOT = { kind: "spot", interruptions: { perWeek: 0 } };

test("SkyPilot for AWS: zones, Local Zones and absent prices", () => {
  const prices =
    readPrices(`InstanceType,AcceleratorName,AcceleratorCount,GpuInfo,Price,SpotPrice,Region,AvailabilityZone
p5.48xlarge,H100,8.0,"{'Gpus': [1, 2]}",80,30,us-east-1,use1-az1
p5.48xlarge,H100,8.0,,80,20,us-east-1,use1-az2
p5.48xlarge,H100,8.0,,80,80,us-east-1,use1-az3
p5.48xlarge,H100,8.0,,90,1,us-east-1,use1-atl2-az1
trn2.48xlarge,Trainium2,16,,,9,us-west-2,usw2-az1
p5e.48xlarge,H200,8,,0.0,,us-west-2,usw2-az1`);
  assert.deepEqual(pricesOf(prices), {
    "aws/p5.48xlarge/us-east-1": [8, "80", "30"],
    "aws/trn2.48xlarge/us-west-2": [16, undefined, "9"],
  });
  for (const text of ["Local Zone: 1", "no price: 1", "over 25%"]) warned(prices, text);
  assert.deepEqual(
    prices.changes.map(({ key, before, after }) => [key, before, after]),
    [
      ["hourly", "55.04", "80"],
      ["spot", "21.1543", "30"],
    ],
  );
  assert.equal(total(prices, { offer: "aws/p5.48xlarge" }), "700800.00");
  assert.equal(total(prices, { offer: "aws/p5.48xlarge", plan: UNINTERRUPTED_SPOT }), "262800.00");
});

test("SkyPilot for Azure and Lambda: long rows, fractions and unnamed accelerators", () => {
  const prices = readPrices(
    [
      "InstanceType,AcceleratorName,AcceleratorCount,Price,SpotPrice,Region,Generation",
      "Standard_NV6ads_A10_v5,A10,0.167,0.5,0.5,eastus,V1,V2",
      "Standard_ND128isr_GB9_v9,,,100,,eastus,V2",
      "gpu_1x_h100_pcie,H100,1.0,3,,us-west-1",
    ].join("\r\n"),
  );
  assert.deepEqual(Object.values(pricesOf(prices)), [
    [undefined, "100", undefined],
    ["0.167", "0.5", "0.5"],
    [1, "3", undefined],
  ]);
  assert.equal(prices.offers[2].accelerator, "h100-pcie");
  for (const text of ["number of GPUs is not known", "spot costs no less", "Lambda"]) warned(prices, text);
});

test("SkyPilot for GCP: machines and accelerators are added within a zone", () => {
  const prices = readPrices(`InstanceType,AcceleratorName,AcceleratorCount,Region,AvailabilityZone,Price,SpotPrice
a2-highgpu-8g,,,us-east4,us-east4-a,5.5,2
a2-highgpu-8g,,,us-east5,us-east5-a,5.5,2
a4-highgpu-8g,,,us-east4,us-east4-a,0.0,0.0
,A100,8,us-east4,us-east4-a,20.25,10
,B200,8,us-east4,us-east4-a,64,30
,T4,1,us-east4,us-east4-a,1,1
,tpu-v5p-8,1,us-east4,us-east4-a,16,
,tpu-v6e-8,1,us-east4,us-east4-a,20,`);
  assert.deepEqual(Object.values(pricesOf(prices)), [
    [8, "25.75", "12"],
    [8, undefined, "30"],
    [4, "16", undefined],
    [8, "20", undefined],
  ]);
  for (const text of ["no row in the same zone: 1", "no machine", "a4-highgpu-8g has no on-demand price"])
    warned(prices, text);
});

test("the AWS Price List, as an offer file and as GetProducts", () => {
  const products = {
    A: awsProduct("p4d.24xlarge", { regionCode: undefined, location: "US East (Ohio)", marketoption: undefined }),
    B: awsProduct("p4d.24xlarge", { marketoption: "CapacityBlock" }),
    C: awsProduct("p4d.24xlarge", { operatingSystem: "Windows" }),
  };
  const [own, other] = [awsTerms("30.0000000000"), awsTerms("0.0000000000")];
  const terms = { OnDemand: { B: other.OnDemand, A: own.OnDemand, C: other.OnDemand }, Reserved: { A: own.Reserved } };
  const item = { product: products.A, terms: own };
  const feeds = [{ terms, products }, item, { PriceList: [JSON.stringify(item)], NextToken: "more" }].map((feed) =>
    readPrices(JSON.stringify(feed)),
  );
  for (const prices of feeds) {
    assert.deepEqual(pricesOf(prices), { "aws/p4d.24xlarge/us-east-2": [8, "30", undefined] });
    assert.deepEqual(
      prices.offers[0].commitments.slice(0, 3).map(({ hourly, upfront }) => [hourly, upfront]),
      [
        ["20", undefined],
        ["9", "80000"],
        [undefined, "150000"],
      ],
    );
    assert.equal(total(prices, { offer: "aws/p4d.24xlarge/us-east-2", plan: "reserved-1y" }), "175200.00");
  }
  warned(feeds[0], "Capacity Blocks");
  warned(feeds[2], "incomplete");
});

test("Azure Retail Prices, with and without its envelope", () => {
  const usual = {
    currencyCode: "USD",
    armSkuName: "Standard_ND96isr_H200_v5",
    armRegionName: "usgovvirginia",
    serviceName: "Virtual Machines",
    productName: "NDv5",
    skuName: "ND96",
    type: "Consumption",
    unitOfMeasure: "1 Hour",
    effectiveStartDate: "2026-01-01T00:00:00Z",
  };
  const items = [
    { retailPrice: 100.1, savingsPlan: [{ retailPrice: 70, term: "3 Years" }] },
    { retailPrice: 20, skuName: "ND96 Spot" },
    { retailPrice: 438000, type: "Reservation", reservationTerm: "1 Year" },
    { retailPrice: 1752000, type: "Reservation", reservationTerm: "5 Years" },
    { retailPrice: 1, productName: "NDv5 Windows" },
    { retailPrice: 2, skuName: "ND96 Low Priority" },
    { retailPrice: 3, type: "DevTestConsumption" },
    { retailPrice: 4, effectiveEndDate: "2026-08-31T23:59:00Z" },
    { retailPrice: 5, serviceName: "Storage" },
    { retailPrice: 0 },
  ].map((item) => ({ ...usual, ...item }));
  for (const feed of [items, { items }, { Items: items, NextPageLink: null }]) {
    const prices = readPrices(JSON.stringify(feed), { today: "2026-09-01" });
    assert.deepEqual(Object.values(pricesOf(prices)), [[8, "100.1", "20"]]);
    assert.deepEqual(
      prices.offers[0].commitments.map(({ months, hourly }) => [months, hourly]),
      [
        [36, "70"],
        [12, "50"],
        [60, "40"],
      ],
    );
    for (const text of ["dev and test: 3", "expired or not yet begun: 1", "not virtual machines: 1", "no price: 1"])
      warned(prices, text);
  }
});

test("a price sheet gives the same catalog however it was saved", () => {
  const files = savedAs([
    ["provider", "instance", "gpus", "hourly", "spot"],
    ["acme", "big", 8, 19.25, 7.125],
    ["acme", "small", 1, 2.5, ""],
  ]);
  const clean = readPrices(files.plain);
  assert.deepEqual(pricesOf(clean), {
    "acme/big/global": [8, "19.25", "7.125"],
    "acme/small/global": [1, "2.5", undefined],
  });
  for (const [name, file] of Object.entries(files)) assert.deepEqual(readPrices(file), clean, name);
  assert.equal(total(clean, { offer: "acme/big" }), "168630.00");
});

test("a price sheet's other prices are in the unit of its on-demand price", () => {
  const perGpu = readPrices("instance,gpus,perGpuHour,spot,reserved1y\nx,8,2,1,1.5");
  assert.deepEqual(
    [UNINTERRUPTED_SPOT, "reserved-1y"].map((plan) => total(perGpu, { offer: "custom/x", plan })),
    ["70080.00", "105120.00"],
  );
  assert.equal(
    total(readPrices("instance,gpus,monthly,reserved1y\nx,8,7300,3650"), { offer: "custom/x", plan: "reserved-1y" }),
    "43800.00",
  );
});

test("a price sheet's currency is kept, and its faults are named", () => {
  const prices = readPrices("Instance;GPUs;Hourly (EUR)\na;8;1.234,50\nb;8;call us\n");
  assert.equal(prices.offers[0].hourly, "EUR 1234.5");
  warned(prices, 'line 3 was skipped, as "call us"');
  const refusals = {
    "": "empty",
    "a,b\n1,2": "no header",
    "instance,hourly\na,1,5": "more cells",
    "PK\x03\x04": "workbook",
    '{"products": {': "cut short",
    "{}": "not the AWS Price List",
    "instance;hourly\na;2.499": "could mean",
    "instance;hourly\na;1,5\nb;2.5": "decimal",
  };
  for (const [file, words] of Object.entries(refusals))
    assert.match(issuesOf(() => readPrices(file))[0].message, new RegExp(words));
});

test("a price sheet whose title has a currency or a unit that its columns lack is refused", () => {
  const sheet = (title, column) => `${title}\nVendor,GPU,GPUs,${column}\nAcme,H100,8,2.1\n`;
  assert.throws(() => readPrices(sheet("Quotes (all prices in EUR)", "Hourly")), /title says that prices are in EUR/);
  assert.throws(() => readPrices(sheet("Quotes in $/GPU-hour", "Hourly")), /title says that prices are per GPU/);
  assert.equal(
    readPrices(sheet("Quotes in EUR per GPU-hour", "Price per GPU-hour EUR")).offers[0].perGpuHour,
    "EUR 2.1",
  );
  assert.equal(readPrices(sheet("ALL AMD QUOTES", "Hourly")).offers[0].hourly, "2.1");
  const { warnings } = readPrices("instance,gpus,hourly,date\nbig,8,20,3/4/26\n");
  assert.match(warnings.map(({ message }) => message).join(), /"3\/4\/26" is not clearly one date/);
});
