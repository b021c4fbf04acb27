import type { Command } from "../command.js";
import { pricing } from "./pricing.js";
import { publishing } from "./publishing.js";
import { questions } from "./questions.js";
import { readers } from "./readers.js";
import { serving } from "./serving.js";

export const commands: Record<string, Command> = { ...pricing, serving, ...questions, ...readers, ...publishing };
