import type { Command } from "../command.js";
import { pricing } from "./pricing.js";
import { questions } from "./questions.js";
import { readers } from "./readers.js";

export const commands: Record<string, Command> = { ...pricing, ...questions, ...readers };
