// workerd refuses to compile bytes, and hands over a compiled module for this import instead.
import { core } from "../core.js";
import compiled from "./core.wasm";

core.load = () => compiled as WebAssembly.Module;

export * from "../api.js";
