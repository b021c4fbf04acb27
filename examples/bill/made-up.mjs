// A made-up AWS bill in the form of CUR 2.0, from 1 November 2026. To write november.csv.gz:
//   node examples/bill/made-up.mjs | gzip -n > examples/bill/november.csv.gz
import { fileURLToPath } from "node:url";

const COLUMNS = {
  start: "line_item_usage_start_date",
  end: "line_item_usage_end_date",
  type: "line_item_line_item_type",
  product: "line_item_product_code",
  usageType: "line_item_usage_type",
  resource: "line_item_resource_id",
  amount: "line_item_usage_amount",
  unit: "pricing_unit",
  currency: "line_item_currency_code",
  cost: "line_item_unblended_cost",
  planCost: "savings_plan_savings_plan_effective_cost",
  planTotal: "savings_plan_total_commitment_to_date",
  planUsed: "savings_plan_used_commitment",
};
const [ON_DEMAND, PLAN_RATE, PLAN_NODES] = [55.04, 40, 4];
const NODE = { product: "AmazonEC2", usageType: "BoxUsage:p5.48xlarge", amount: 1, unit: "Hrs", cost: ON_DEMAND };
const EVERY_HOUR = [
  { product: "AmazonEC2", usageType: "BoxUsage:m7i.4xlarge", amount: 5, unit: "Hrs", cost: 4 },
  { product: "AmazonFSx", usageType: "USE1-Storage.SSD", amount: 150, unit: "GB-Mo", cost: 21.75 },
  { product: "AmazonEC2", usageType: "DataTransfer-Out-Bytes", amount: 25, unit: "GB", cost: 2.125 },
  { product: "AmazonEC2", usageType: "DataTransfer-Regional-Bytes", amount: 200, unit: "GB", cost: 2 },
  { product: "AmazonEC2", usageType: "NatGateway-Bytes", amount: 50, unit: "GB", cost: 2.25 },
];
const ONCE = [
  { type: "Fee", product: "AWSSupportBusiness", usageType: "Dollar", cost: 11_000 },
  { type: "Credit", product: "AmazonEC2", cost: -2500 },
  { type: "Tax", product: "AmazonEC2", cost: 23_000 },
];

const dateOf = (hour) => new Date(Date.UTC(2026, 10, 1, hour));

/** Eight nodes in a weekday's twelve working hours, five in its others, and two at weekends. */
function nodesIn(hour) {
  if ([0, 6].includes(dateOf(hour).getUTCDay())) return 2;
  return hour % 24 >= 8 && hour % 24 < 20 ? 8 : 5;
}

function rowsIn(hour) {
  const covered = Math.min(nodesIn(hour), PLAN_NODES);
  const commitment = PLAN_NODES * PLAN_RATE;
  const nodes = Array.from({ length: nodesIn(hour) }, (_, node) => ({
    ...NODE,
    resource: `i-${node}`,
    ...(node < covered && { type: "SavingsPlanCoveredUsage", planCost: PLAN_RATE }),
  }));
  return [
    ...nodes,
    { ...NODE, type: "SavingsPlanNegation", amount: covered, cost: (-covered * ON_DEMAND).toFixed(2) },
    {
      type: "SavingsPlanRecurringFee",
      product: "ComputeSavingsPlans",
      cost: commitment,
      planTotal: commitment,
      planUsed: covered * PLAN_RATE,
    },
    ...EVERY_HOUR,
  ];
}

/** The header, and then the rows of each hour. */
export function* madeUpBill(hours = 720) {
  const lines = (rows, from, to) => {
    const shared = { start: dateOf(from).toISOString(), end: dateOf(to).toISOString(), type: "Usage", currency: "USD" };
    return rows.map((row) => `${Object.keys(COLUMNS).map((key) => row[key] ?? shared[key])}\n`).join("");
  };
  yield `${Object.values(COLUMNS)}\n`;
  for (let hour = 0; hour < hours; hour++) yield lines(rowsIn(hour), hour, hour + 1);
  yield lines(ONCE, 0, hours);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) process.stdout.write([...madeUpBill()].join(""));
