import * as glue from "#glue/core.js";
import { Engine } from "./engine.js";

/** @internal */
export const core: Engine = new Engine(glue);
