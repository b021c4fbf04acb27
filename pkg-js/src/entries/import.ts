import * as glue from "#glue/import.js";
import packed from "../../build/import.wasm";
import { type CatalogOption, Engine, type FileContent, toBytes } from "../engine.js";
import { compileInlined } from "../inlined.js";
import { type FilePieces, isInPieces, withPieces } from "../pieces.js";
import type {
  BenchmarkImport,
  BenchmarkOptions,
  Bill,
  BillOptions,
  Demand,
  DemandInspection,
  DemandOptions,
  ModelImport,
  PriceImport,
  PriceOptions,
  RequestLog,
  RequestLogOptions,
} from "../types.js";

export { CostError } from "../error.js";
export type { FilePieces } from "../pieces.js";
export type {
  BenchmarkImport,
  BenchmarkOptions,
  Bill,
  BillCategory,
  BillFormat,
  BillLine,
  BillMachine,
  BillOptions,
  BillPlan,
  CachedTokens,
  Demand,
  DemandInspection,
  DemandOptions,
  FeedFormat,
  GpuHourCost,
  ModelImport,
  PriceChange,
  PriceImport,
  PriceOptions,
  RequestLog,
  RequestLogOptions,
  TimeUnit,
} from "../types.js";

const engine = new Engine(glue);
engine.load = () => compileInlined(packed);

/**
 * Reads SkyPilot's `vms.csv`, the AWS Price List, Azure Retail Prices, the list of gpurentalprices.com, LiteLLM's price
 * table or a price sheet, whichever the content is. The result is a catalog for `compare`, and its `changes` are against
 * the built-in catalog with `catalog` laid over it. A price sheet may be CSV or .xlsx.
 */
export function readPrices(file: FileContent, request?: PriceOptions, options?: CatalogOption): PriceImport;
/** The same for a file that is too large to hold. */
export function readPrices(file: FilePieces, request?: PriceOptions, options?: CatalogOption): PriceImport;
export function readPrices(
  file: FileContent | FilePieces,
  request: PriceOptions = {},
  options?: CatalogOption,
): PriceImport {
  const today = request?.today ?? new Date().toISOString().slice(0, 10);
  return withPieces([isInPieces(file) ? file : toBytes(file)], (pulls) =>
    engine.call("readPrices", [{ ...request, today }], options, pulls),
  );
}

/**
 * Reads a cloud bill: FOCUS 1.x, AWS CUR, Azure cost details, GCP's export or OCI's cost report, as CSV, gzip or ZIP. Several files are the parts
 * of one export. It says where the money went, and gives the same work as a `scenario`.
 */
export function readBill(
  files: FileContent | FilePieces | readonly (FileContent | FilePieces)[],
  request: BillOptions = {},
  options?: CatalogOption,
): Bill {
  return withPieces(Array.isArray(files) ? files : [files], (pulls) =>
    engine.call("readBill", [request], options, pulls),
  );
}

/**
 * Reads a model's Hugging Face `config.json`, as a parsed object, text or bytes. The result's `job` has the model's
 * parameters and what its layers keep in memory, and goes wherever a job does. Give a list of the config and its
 * `hf_quant_config.json` for a checkpoint that states its quantization there.
 */
export function readModel(
  config: object | FileContent | readonly (object | FileContent)[],
  options?: CatalogOption,
): ModelImport {
  const bytesOf = (file: unknown): Uint8Array =>
    toBytes(Object.prototype.toString.call(file) === "[object Object]" ? JSON.stringify(file) : (file as FileContent));
  const files = (Array.isArray(config) ? config : [config]).map(bytesOf);
  return withPieces(files, (pulls) => engine.call("readModel", [], options, pulls));
}

/**
 * Reads the JSON result file of vLLM's or SGLang's serving benchmark, aiperf, genai-perf or guidellm. The result's
 * `measured` goes into a workload or into `serving`, and calibrates the modelled throughput.
 */
export function readBenchmark(file: FileContent | FilePieces, request: BenchmarkOptions = {}): BenchmarkImport {
  return withPieces([file], (pulls) => engine.call("readBenchmark", [request], undefined, pulls));
}

/**
 * Reads a log with one row for each request, as CSV or gzip. The result's `workload` has the requests per second in each
 * hour and their mean lengths, and needs only a `model` or a `job`.
 */
export function readRequests(file: FileContent | FilePieces, request: RequestLogOptions = {}): RequestLog {
  return withPieces([file], (pulls) => engine.call("readRequests", [request], undefined, pulls));
}

/**
 * `readDemand` of `gpucost`, which here also reads an .xlsx workbook, gzip and a cloud bill, and tells them apart by
 * their content. Several files are the parts of one bill.
 */
export function readDemand(
  files: FileContent | readonly FileContent[],
  request: DemandOptions = {},
  options?: CatalogOption,
): Demand {
  return withPieces(bytesOfEach(files), (pulls) => engine.call("readDemand", [request], options, pulls));
}

/** `readDemand`, with its refusal as a result, and the columns and sheets that a reader can choose among. */
export function inspectDemand(
  files: FileContent | readonly FileContent[],
  request: DemandOptions = {},
  options?: CatalogOption,
): DemandInspection {
  return withPieces(bytesOfEach(files), (pulls) => engine.call("inspectDemand", [request], options, pulls));
}

function bytesOfEach(files: FileContent | readonly FileContent[]): Uint8Array[] {
  return (Array.isArray(files) ? files : [files]).map((file) => toBytes(file));
}
