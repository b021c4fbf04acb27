import { core } from "../core.js";
import compiled from "./core.wasm?module";

core.load = () => compiled;

export * from "../api.js";
