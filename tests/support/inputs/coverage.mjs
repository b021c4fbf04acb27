// Which of a schema's keys and words occur in calls that were answered, and in their results.

/** The types of each function's arguments, and last that of its result. Null is one that the schema does not check. */
const SIGNATURES = {
  compare: ["Scenario", "Comparison"],
  priceToBeat: ["Scenario", "PriceToBeat"],
  shortlist: ["Scenario", "ShortlistRequest", "Shortlist"],
  breakdown: [null, "Breakdown"],
  toCsv: [null, "CsvOptions", null],
  verify: [null, "RateCard", "VerifyOptions", "Verification"],
  rightSize: ["Scenario", "RightSizeRequest", "RightSize"],
  pipeline: ["PipelineRequest", "Pipeline"],
  finance: ["Scenario", "FinanceRequest", "Finance"],
  margin: ["Scenario", "MarginRequest", "Margin"],
  sweep: ["Scenario", "SweepRequest", "Sweep"],
  solve: ["Scenario", "SolveRequest", "Solution"],
  sensitivity: ["Scenario", "SensitivityRequest", "Sensitivity"],
  simulate: ["Scenario", "SimulateRequest", "Simulation"],
  flexibility: ["Scenario", "FlexibilityRequest", "Flexibility"],
  analyzeMix: ["Scenario", "MixRequest", "MixAnalysis"],
  route: ["Scenario", "RouteRequest", "Routing"],
  advise: ["Scenario", "AdviceRequest", "Advice"],
  describeInputs: ["Scenario", "InputsRequest", "Inputs"],
  portCase: ["Scenario", "PortCaseRequest", "PortCase"],
  orderChoices: ["Offering", "OrderChoices"],
  tariff: ["Charge", "TariffCost"],
  amortize: ["AmortizeRequest", "Amortization"],
  reservedRate: ["ReservedRateRequest", "ReservedRate"],
  savingsPlan: ["SavingsPlanRequest", "SavingsPlanHour"],
  throughput: ["ThroughputRequest", "Throughput"],
  serving: ["ServingRequest", "Serving"],
  servingCurves: ["Scenario", "ServingCurvesRequest", "ServingCurves"],
  goodput: ["Interruptions", "Goodput"],
  porting: ["PortingRequest", "PortingPayback"],
  transfer: ["TransferRequest", "Transfer"],
  loan: ["LoanRequest", "Loan"],
  cashFlows: ["CashFlowsRequest", "Returns"],
  circuitPower: ["Circuit", "CircuitPower"],
  quote: ["Order", "Quote"],
  demandShape: ["DemandShape", "Demand"],
  readDemand: ["DemandOptions", "Demand"],
  inspectDemand: ["DemandOptions", "DemandInspection"],
  readPrices: ["PriceOptions", "PriceImport"],
  "catalog.list": ["CatalogFilter", null],
};

const referenced = (schema) => schema.$ref?.split("/").at(-1);
const branchesOf = (schema) => schema.allOf ?? schema.anyOf ?? schema.oneOf ?? [];
const isSchema = (value) => typeof value === "object";

export class Coverage {
  #definitions;
  #inputTypes = new Set();

  constructor({ definitions }) {
    this.#definitions = definitions;
    for (const name of ["CatalogData", ...Object.values(SIGNATURES).flatMap((types) => types.slice(0, -1))])
      if (name) this.#addInputType(name);
  }

  #addInputType(name) {
    if (this.#inputTypes.has(name)) return;
    this.#inputTypes.add(name);
    for (const [, inner] of JSON.stringify(this.#definitions[name]).matchAll(/#\/definitions\/(\w+)/g))
      this.#addInputType(inner);
  }

  /** Every key and word, as `Plan.upfront` and `PlanKind=spot`. */
  all() {
    return Object.entries(this.#definitions).flatMap(([name, schema]) => [
      ...Object.keys(schema.properties ?? {}).map((key) => `${name}.${key}`),
      ...(schema.enum ?? []).map((word) => `${name}=${word}`),
    ]);
  }

  /** An input's key counts only where the call states it, and not where a result repeats or fills it in. */
  of({ call, args, catalog }, { result }) {
    const found = new Set();
    if (result === undefined) return found;
    const visitType = (name, value, isResult) => {
      if (name && !(isResult && this.#inputTypes.has(name))) visit(this.#definitions[name], value, name, isResult);
    };
    const visit = (schema, value, name, isResult) => {
      if (value === undefined || (value === null && !isResult)) return;
      visitType(referenced(schema), value, isResult);
      for (const branch of branchesOf(schema)) visit(branch, value, name, isResult);
      if (schema.enum?.includes(value)) found.add(`${name}=${value}`);
      if (Array.isArray(value)) {
        for (const item of value) visit(schema.items ?? schema, item, name, isResult);
      } else if (value && typeof value === "object") {
        for (const [key, inner] of Object.entries(value)) {
          const property = schema.properties?.[key];
          if (property && (inner !== null || isResult)) found.add(`${name}.${key}`);
          const innerSchema = property ?? schema.additionalProperties;
          if (isSchema(innerSchema)) visit(innerSchema, inner, name, isResult);
        }
      }
    };
    const types = SIGNATURES[call] ?? [];
    for (const [index, type] of types.slice(0, -1).entries()) visitType(type, args[index], false);
    visitType("CatalogData", catalog, false);
    visitType(types.at(-1), result, true);
    return found;
  }
}
