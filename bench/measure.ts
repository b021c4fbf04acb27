const ROUND_MS = 80;

/** The median microseconds of each task. They take turns, so that a busy machine slows them alike. */
export function race(tasks: (() => unknown)[], rounds = 9): number[] {
  const round = (task: () => unknown): number => {
    const start = performance.now();
    let calls = 0;
    do {
      task();
      calls++;
    } while (performance.now() - start < ROUND_MS);
    return ((performance.now() - start) * 1000) / calls;
  };
  for (const task of [...tasks, ...tasks]) round(task);
  const results = Array.from({ length: rounds }, () => tasks.map(round));
  return tasks.map((_, task) => median(results.map((times) => times[task] ?? Number.NaN)));
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function figure(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

export function markdownTable(heading: string[], rows: string[][]): string {
  return [heading, heading.map((_, column) => (column ? "---:" : "---")), ...rows]
    .map((row) => `| ${row.join(" | ")} |`)
    .join("\n");
}
