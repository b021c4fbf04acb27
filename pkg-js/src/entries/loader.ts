import { startLoader } from "../embed/loader.js";

// On a server, which has no DOM, the import does nothing.
if (typeof document !== "undefined") startLoader();
