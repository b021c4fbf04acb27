import { serveIfOurs } from "./serve.js";

serveIfOurs();
