// Made-up records in the shape of the AWS Price List.

/** @type {(instanceType: string, attributes?: object) => object} */
export const awsProduct = (instanceType, attributes) => ({
  productFamily: "Compute Instance",
  attributes: {
    instanceType,
    regionCode: "us-east-1",
    gpu: "8",
    operatingSystem: "Linux",
    tenancy: "Shared",
    preInstalledSw: "NA",
    capacitystatus: "Used",
    licenseModel: "No License required",
    marketoption: "OnDemand",
    ...attributes,
  },
});

/** @type {(unit: string, USD: string) => object} */
const dimension = (unit, USD) => ({
  unit,
  description: `USD ${USD} for each of these units of this instance`,
  appliesTo: [],
  pricePerUnit: { USD },
});

/** @type {(hourly: string) => { OnDemand: object, Reserved: object }} */
export function awsTerms(hourly) {
  const payments = [
    ["No Upfront", "20.00", undefined],
    ["Partial Upfront", "9.00", "80000"],
    ["All Upfront", "0.00", "150000"],
  ];
  const reserved = ["1yr", "3yr"].flatMap((LeaseContractLength) =>
    payments.map(([PurchaseOption, rate = "", fee]) => ({
      priceDimensions: { ...(fee && { fee: dimension("Quantity", fee) }), rate: dimension("Hrs", rate) },
      termAttributes: { LeaseContractLength, OfferingClass: "standard", PurchaseOption },
    })),
  );
  return {
    OnDemand: { term: { priceDimensions: { rate: dimension("Hrs", hourly) }, termAttributes: {} } },
    Reserved: { ...reserved },
  };
}
