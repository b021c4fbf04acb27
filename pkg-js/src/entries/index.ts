import base64 from "../../build/core.wasm";
import { core } from "../core.js";
import { compileBase64 } from "../engine.js";

core.load = () => compileBase64(base64);

export * from "../api.js";
