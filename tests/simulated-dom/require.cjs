const { expect, test } = require("@jest/globals");

const scenario = { months: 1, workload: { gpus: 8 }, options: [{ name: "Zürich", offer: { hourly: 10, gpus: 8 } }] };

test.each(["gpucost", "gpucost/compare"])("%s prices 730 hours at 10", (entry) => {
  expect(require(entry).compare(scenario).options).toMatchObject([{ name: "Zürich", total: "7300.00" }]);
});

test.each(["gpucost", "gpucost/import"])("%s reads a file from text", (entry) => {
  const { hourlyGpus } = require(entry).readDemand("start,end,gpus\n2026-01-05 09:00,2026-01-05 10:30,8\n");
  expect(hourlyGpus).toEqual(["8", "4"]);
});

test("gpucost/quote prices 2 servers at 100 a month", () => {
  const card = { name: "Colo", charges: [{ name: "Space", per: "node-month", amount: 100 }] };
  expect(
    require("gpucost/quote").quote({ rateCard: card, server: { gpus: 8, peakPower: 10 }, nodes: 2, months: 12 }).total,
  ).toBe("2400.00");
});
